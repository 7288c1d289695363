import { figure } from '@emend/text/words';
import { User } from 'lucide-react';
import { Amount, CellsLink, DASH, Footnote, Interval } from '@/features/trust/dashboards/figures';
import { PartyName } from '@/features/trust/dashboards/party-name';
import { useDashboard } from '@/features/trust/dashboards/use-dashboard';
import type { Output } from '@/server/calls';
import { Headings } from '@/ui/headings';
import { Placeholder } from '@/ui/page';
import { Pending } from '@/ui/states';
import { RankedRows } from './ranked-rows';

type Validator = Output<'getValidators'>[number];

function ValidatorRow({
  userId,
  factorId,
  name,
  isSuspended,
  score,
  agreed,
  compared,
  verdictCount,
}: Validator) {
  const opinions = { show: 'opinions', userId } as const;
  return (
    <tr>
      <td className="w-full max-w-0">
        {factorId === null ? (
          <span className="flex items-center gap-2 font-medium">
            <User aria-label="Person" className="size-3.5 shrink-0 text-muted" />
            <span className="truncate">{name}</span>
          </span>
        ) : (
          <PartyName party={{ id: factorId, kind: 'person', name, isSuspended }} />
        )}
      </td>
      <td>
        <Interval score={score} of={opinions} />
      </td>
      <td className="text-right">
        <Amount amount={score.judged} of={opinions} />
      </td>
      <td className="text-right">
        {compared === 0 ? (
          DASH
        ) : (
          <CellsLink of={opinions}>{`${figure(agreed)} of ${figure(compared)}`}</CellsLink>
        )}
      </td>
      <td className="text-right">
        <Amount amount={verdictCount} of={{ show: 'verdicts', userId }} />
      </td>
    </tr>
  );
}

/** Everyone who has validated, or one person. */
export function ValidatorTable({ userId }: { userId?: string }) {
  const validators = useDashboard('getValidators');
  if (!validators.data) return <Pending of={validators} />;
  const shown = validators.data.filter((validator) => validator.userId === (userId ?? validator.userId));
  if (shown.length === 0) return <Placeholder>No verdicts yet.</Placeholder>;
  return (
    <>
      <table className="list-table whitespace-nowrap">
        <Headings
          texts={['Name', 'Accuracy, and its likely range']}
          figures={['Cells compared', 'Answers agreed', 'Verdicts']}
        />
        <RankedRows
          items={shown}
          columnCount={5}
          row={(validator) => <ValidatorRow key={validator.userId} {...validator} />}
        />
      </table>
      <Footnote>
        A verdict counts only once someone else has judged the same cell. Where they differ, the accuracy
        leans towards whoever agrees with others more often. A value that has been replaced by a validated
        repair counts as wrong.
      </Footnote>
    </>
  );
}
