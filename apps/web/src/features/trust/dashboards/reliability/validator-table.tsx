import { User } from 'lucide-react';
import { Amount, Footnote, Interval } from '@/features/trust/dashboards/figures';
import { SourceName } from '@/features/trust/dashboards/source-name';
import { useDashboard } from '@/features/trust/dashboards/use-dashboard';
import type { Output } from '@/server/calls';
import { Placeholder } from '@/ui/page';
import { Pending } from '@/ui/states';
import type { Column } from '@/ui/table';
import { RankedTable } from './ranked-table';

type Validator = Output<'getValidators'>[number];

function nameOf({ factorId, name, isSuspended }: Validator) {
  if (factorId !== null) return <SourceName source={{ id: factorId, kind: 'person', name, isSuspended }} />;
  return (
    <span className="flex items-center gap-2 font-medium">
      <User aria-label="Person" className="size-3.5 shrink-0 text-muted" />
      <span className="truncate">{name}</span>
    </span>
  );
}

const opinions = ({ userId }: Validator) => ({ show: 'opinions', userId }) as const;

const COLUMNS: Column<Validator>[] = [
  { title: 'Name', className: 'w-full max-w-0', cell: nameOf },
  {
    title: 'Accuracy, and its likely range',
    cell: (one) => <Interval score={one.score} of={opinions(one)} />,
  },
  { title: 'Cells compared', figure: (one) => <Amount amount={one.score.judged} of={opinions(one)} /> },
  {
    title: 'Verdicts',
    figure: ({ verdictCount, userId }) => <Amount amount={verdictCount} of={{ show: 'verdicts', userId }} />,
  },
];

/** Everyone who has validated, or one person. */
export function ValidatorTable({ userId }: { userId?: string }) {
  const validators = useDashboard('getValidators');
  if (!validators.data) return <Pending of={validators} />;
  const shown = validators.data.filter((validator) => validator.userId === (userId ?? validator.userId));
  if (shown.length === 0) return <Placeholder>No verdicts yet.</Placeholder>;
  return (
    <>
      <RankedTable rows={shown} rowKey={(one) => one.userId} columns={COLUMNS} />
      <Footnote>
        A verdict counts only once someone else has judged the same cell. Where they differ, whoever agrees
        with others more often is taken to be right. A value that has been replaced by a validated repair
        counts as wrong.
      </Footnote>
    </>
  );
}
