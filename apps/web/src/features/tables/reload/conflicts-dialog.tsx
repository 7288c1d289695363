import { counted, figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Input, Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Dialog } from '@/ui/dialog';
import { Pager, usePages } from '@/ui/pager';
import { Scroller } from '@/ui/scroller';
import { Pending } from '@/ui/states';
import { Table } from '@/ui/table';

export type Conflict = Output<'listConflicts'>['conflicts'][number];
export type Choices = Pick<Input<'settleConflicts'>, 'all' | 'cells'>;

const PAGE_SIZE = 12;
const SIDES = [
  { keep: 'ours', title: 'Ours', words: 'ours' },
  { keep: 'source', title: 'Source’s', words: 'the source’s' },
] as const;

const valueColumn = (title: string, side: 'oldSource' | 'ours' | 'newSource', className = '') => ({
  title,
  className: `wrap-anywhere ${className}`,
  cell: (conflict: Conflict) => <CellText value={conflict[side]} />,
});

/** The fixed and confirmed cells that a file changes. Without `onChoose` they can only be read. */
export function ConflictsDialog(props: {
  of: Pick<Input<'listConflicts'>, 'trialId' | 'loadVersion'>;
  /** How many there are, as a trial lists only so many. */
  count: number;
  text: string;
  keptIn?: (conflict: Conflict) => Conflict['kept'];
  onChoose?: (choices: Choices, basedOn: number) => void;
  onClose: () => void;
}) {
  const { of, count, keptIn = ({ kept }) => kept, onChoose, onClose } = props;
  const { id: tableId, version } = useTableState();
  const pages = usePages<Output<'listConflicts'>>(PAGE_SIZE);
  const status = useQuery({
    ...query('listConflicts', { tableId, ...of, ...pages.input }, `${version}`),
    placeholderData: keepPreviousData,
  });
  const { conflicts = [], total = 0, openCount = 0, version: basedOn = 0 } = status.data ?? {};
  const choose = (choices: Choices) => onChoose?.(choices, basedOn);
  const scope = openCount < total ? `the other ${figure(openCount)}` : 'all';

  function choiceOf(conflict: Conflict) {
    const { columnId, row, title } = conflict;
    const kept = keptIn(conflict);
    if (kept === 'other') return <span className="text-muted">Another value</span>;
    if (!onChoose) return SIDES.find(({ keep }) => keep === kept)?.title;
    return (
      <div className="flex gap-1">
        {SIDES.map((side) => (
          <Button
            small
            key={side.keep}
            look={kept === side.keep ? 'primary' : undefined}
            aria-label={`Keep ${side.words} for ${title} in row ${row + 1}`}
            aria-current={kept === side.keep}
            onClick={() => kept !== side.keep && choose({ cells: [{ columnId, row, keep: side.keep }] })}
          >
            {kept === side.keep && <Check />}
            {side.title}
          </Button>
        ))}
      </div>
    );
  }

  return (
    <Dialog open wide title="Changed at source" onClose={onClose}>
      <p className="mb-3 text-muted">{props.text}</p>
      {!status.data ? (
        <Pending of={status} />
      ) : (
        <Scroller>
          <Table
            label="Cells that changed at source"
            className="min-w-2xl table-fixed"
            rows={conflicts}
            rowKey={({ columnId, row }) => `${columnId}/${row}`}
            empty="They are all in columns that are hidden from you."
            columns={[
              {
                title: 'Row',
                className: 'w-28',
                cell: ({ row, key }) => (
                  <p className="truncate tabular-nums" title={key}>
                    {figure(row + 1)} <span className="ml-1 text-muted">{key}</span>
                  </p>
                ),
              },
              { title: 'Column', className: 'w-24 font-medium', text: ({ title }) => title },
              valueColumn('Source before', 'oldSource', 'text-muted'),
              valueColumn('Ours', 'ours'),
              valueColumn('Source now', 'newSource'),
              !of.loadVersion && {
                title: onChoose ? 'Keep' : 'Kept',
                className: 'w-44 [td&]:py-1!',
                cell: choiceOf,
              },
            ]}
          />
        </Scroller>
      )}
      <Pager label="Pages of cells" total={total} {...pages.of(status)} />
      {of.trialId && status.data && count > total && (
        <p className="mt-3 text-muted">
          The other {counted(count - total, 'cell')} will be listed after loading.
        </p>
      )}
      <div className="mt-4 flex flex-wrap justify-end gap-2">
        {onChoose &&
          openCount > 0 &&
          SIDES.map(({ keep, words }) => (
            <Button key={keep} onClick={() => choose({ all: keep })}>
              Keep {words} for {scope}
            </Button>
          ))}
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
