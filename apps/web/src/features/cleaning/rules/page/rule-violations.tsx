import { counted, figure } from '@emend/text/words';
import clsx from 'clsx';
import { MessageSquareWarning } from 'lucide-react';
import { useState } from 'react';
import { toast } from 'sonner';
import { Verdict } from '@/features/cleaning/rules/verdict';
import type { ShownRule } from '@/features/cleaning/rules/with-rule';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { cellHref } from '@/features/tables/table/cell-href';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { Checkbox, toggled } from '@/ui/fields';
import { Link } from '@/ui/link';
import { NoteDialog } from '@/ui/note-dialog';
import { Section } from '@/ui/page';
import { Pager } from '@/ui/pager';
import { Scroller } from '@/ui/scroller';
import type { Column } from '@/ui/table';
import { Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';

/** Cells as `column/row`. Null unless a dispute is being raised. */
type Ticked = readonly string[] | null;

function ViolationTable(props: { rule: ShownRule; ticked: Ticked; onTick: (ticked: Ticked) => void }) {
  const { rule, ticked, onTick } = props;
  const { columns, rows } = rule.violations;
  const valueColumn = ({ title }: { title: string }, place: number): Column<(typeof rows)[number]> => ({
    title,
    className: 'wrap-anywhere min-w-28',
    cell({ row, cells }) {
      const { columnId, value, isSuspect } = cells[place];
      return (
        <div className="flex gap-2">
          {ticked && (
            <Checkbox
              hideLabel
              className="shrink-0"
              label={`${title} in row ${row + 1}`}
              checked={ticked.includes(`${columnId}/${row}`)}
              onChange={(isIn) => onTick(toggled(ticked, `${columnId}/${row}`, isIn))}
            />
          )}
          <Link
            href={cellHref({ tableId: rule.tableId, columnId, row })}
            className={clsx(
              'underline decoration-edge underline-offset-4 hover:text-accent hover:decoration-accent',
              isSuspect ? 'font-medium' : 'text-muted',
            )}
          >
            <CellText value={value} />
          </Link>
        </div>
      );
    },
  });
  return (
    <Scroller>
      <Table
        keepsColumns
        className="[&_td]:align-top"
        rows={rows}
        rowKey={({ row }) => row}
        columns={[
          { title: 'Row', className: 'w-16 text-muted', cell: ({ row }) => figure(row + 1) },
          ...columns.map(valueColumn),
          {
            title: 'Why',
            className: 'wrap-anywhere w-1/2 min-w-64 text-muted',
            cell: ({ reason }) => reason,
          },
        ]}
      />
    </Scroller>
  );
}

function DisputeActions(props: { rule: ShownRule; ticked: Ticked; onTick: (ticked: Ticked) => void }) {
  const { rule, ticked, onTick } = props;
  const [isExplaining, setIsExplaining] = useState(false);
  const dispute = useChange('disputeRule', () => {
    toast('Dispute sent. The answer will come to your inbox.');
    setIsExplaining(false);
    onTick(null);
  });
  const cells = (ticked ?? [])
    .map((key) => key.split('/').map(Number))
    .map(([columnId, row]) => ({ columnId, row }));
  return (
    <>
      {ticked ? (
        <>
          <Button hotkey="escape" onClick={() => onTick(null)}>
            Cancel
          </Button>
          <Button
            look="primary"
            hotkey="mod+enter"
            disabled={cells.length === 0}
            onClick={() => setIsExplaining(true)}
          >
            Dispute with {counted(cells.length, 'cell')}
          </Button>
        </>
      ) : (
        <Button
          hotkey="d"
          onClick={() => (rule.violations.counts?.violatingRows ? onTick([]) : setIsExplaining(true))}
        >
          <MessageSquareWarning />
          Dispute
        </Button>
      )}
      {isExplaining && (
        <NoteDialog
          isRequired
          title="Dispute this rule"
          label="What is wrong with it?"
          hint={`${rule.author} or another expert will fix the rule, retire it or say why it stands.`}
          action="Send"
          onSubmit={(note) => dispute.mutateAsync({ ruleId: rule.id, number: rule.number, note, cells })}
          onClose={() => setIsExplaining(false)}
        />
      )}
    </>
  );
}

export function RuleViolations(props: { rule: ShownRule; page: number; onPage: (page: number) => void }) {
  const { rule, page, onPage } = props;
  const { violations, pageSize, isRetired } = rule;
  const [ticked, onTick] = useState<Ticked>(null);
  const canDispute = useDataset().can.includes('dispute') && !isRetired;
  return (
    <Section
      title={isRetired ? 'What it would find' : 'Violations'}
      text={ticked && 'Tick the cells that show the rule to be wrong.'}
      actions={canDispute && <DisputeActions {...{ rule, ticked, onTick }} />}
    >
      <Verdict violations={violations} kind={rule.definition.kind} />
      {violations.rows.length > 0 && <ViolationTable {...{ rule, ticked, onTick }} />}
      <Pager
        label="Pages of violations"
        className=""
        total={violations.counts?.violatingRows ?? 0}
        page={page + 1}
        pageSize={pageSize}
        onChange={(next) => onPage(next - 1)}
      />
    </Section>
  );
}
