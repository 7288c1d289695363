import { figure } from '@emend/text/words';
import { useState } from 'react';
import { OUTCOMES } from '@/features/cleaning/rules/outcomes';
import type { ShownRule } from '@/features/cleaning/rules/with-rule';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { cellHref } from '@/features/tables/table/cell-href';
import { Badge } from '@/ui/badge';
import { Button, LinkButton } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { Link } from '@/ui/link';
import { NoteDialog } from '@/ui/note-dialog';
import { Section } from '@/ui/page';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';

interface Props {
  rule: ShownRule;
  dispute: ShownRule['disputes'][number];
}

function Answers({ rule, dispute }: Props) {
  const { href } = useDataset();
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>();
  const answer = useChange('answerDispute', () => setOutcome(undefined));
  return (
    <div className="flex flex-wrap gap-2 border-t px-4 py-2.5">
      {rule.number > dispute.number ? (
        <Button small look="primary" onClick={() => setOutcome('fixed')}>
          {OUTCOMES.fixed.action}
        </Button>
      ) : (
        <LinkButton small href={`${href}/rules/${rule.id}/edit`}>
          Fix the rule
        </LinkButton>
      )}
      {(['retired', 'kept'] as const).map((choice) => (
        <Button key={choice} small onClick={() => setOutcome(choice)}>
          {OUTCOMES[choice].action}
        </Button>
      ))}
      {outcome && (
        <NoteDialog
          title={OUTCOMES[outcome].action}
          label={outcome === 'kept' ? 'Why does it stand?' : 'A word of explanation (optional)'}
          hint={`${dispute.author} sees this in their inbox.`}
          action="Answer"
          isRequired={outcome === 'kept'}
          onSubmit={(note) =>
            answer.mutateAsync({ ruleId: rule.id, disputeId: dispute.id, outcome, answer: note })
          }
          onClose={() => setOutcome(undefined)}
        />
      )}
    </div>
  );
}

function Dispute({ rule, dispute }: Props) {
  const { author, number, at, note, cells, outcome, answer, answerer } = dispute;
  const canAnswer = useDataset().can.includes('writeRules');
  return (
    <li id={dispute.id} className="wrap-anywhere rounded-lg border">
      <div className="flex flex-col gap-2 px-4 py-3">
        <div className="flex items-center gap-2 text-muted">
          <p className="mr-auto">
            <span className="font-medium text-ink">{author}</span> disputed version {number} ·{' '}
            <Time at={at} />
          </p>
          <Badge tone={outcome ? 'plain' : 'warn'}>{outcome ? OUTCOMES[outcome].title : 'Open'}</Badge>
        </div>
        <p>{note}</p>
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          {cells.map(({ columnId, row, title, value }) => (
            <Link
              key={`${columnId}/${row}`}
              href={cellHref({ tableId: rule.tableId, columnId, row })}
              className="rounded-md border px-2 py-0.5 hover:bg-hover"
            >
              <span className="mr-1.5 text-muted">
                Row {figure(row + 1)}, {title}
              </span>
              <CellText value={value} />
            </Link>
          ))}
        </div>
      </div>
      {outcome && (
        <p className="rounded-b-lg border-t bg-panel px-4 py-2.5">
          <span className="font-medium">{answerer}</span>{' '}
          <span className="text-muted">{OUTCOMES[outcome].deed}.</span> {answer}
        </p>
      )}
      {!outcome && canAnswer && <Answers {...{ rule, dispute }} />}
    </li>
  );
}

/** Open ones first. */
export function Disputes({ rule }: { rule: ShownRule }) {
  return (
    <Section title="Disputes">
      <ul className="flex flex-col gap-3">
        {rule.disputes
          .toSorted((a, b) => Number(a.outcome !== null) - Number(b.outcome !== null))
          .map((dispute) => (
            <Dispute key={dispute.id} {...{ rule, dispute }} />
          ))}
      </ul>
    </Section>
  );
}
