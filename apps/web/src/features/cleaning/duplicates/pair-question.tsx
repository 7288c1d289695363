import { figure } from '@emend/text/words';
import clsx from 'clsx';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { changeSides } from '@/ui/cell/change';
import { Table } from '@/ui/table';

export type ShownRows = Output<'getDuplicates'>['groups'][number];

/** Two rows side by side, with what differs marked. */
export function PairQuestion({ rows: [left, right], isStale }: { rows: ShownRows; isStale: boolean }) {
  const { columns } = useTableState();
  const { write, isPending } = useWrite('answerPair');
  const button = (answer: 'same' | 'different' | 'unsure') => ({
    disabled: isPending || isStale,
    onClick: () => write({ rows: [left.row, right.row], answer }),
  });
  const pairs = columns.map(({ title }, position) => {
    const [a, b] = [left.values[position], right.values[position]];
    const plain = { before: <CellText value={a} />, after: <CellText value={b} /> };
    return { title, isSame: a === b, ...(a && b && a !== b ? changeSides(a, b) : plain) };
  });
  return (
    <section aria-label="Pair" className="rounded-lg border">
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-3">
        <h3 className="mr-auto font-semibold text-base">Are these the same record?</h3>
        <Button look="quiet" hotkey="u" {...button('unsure')}>
          Unsure
        </Button>
        <Button hotkey="n" {...button('different')}>
          Different
        </Button>
        <Button look="primary" hotkey="y" {...button('same')}>
          Same
        </Button>
      </div>
      <Table
        keepsColumns
        className="wrap-anywhere table-fixed [&_:is(del,ins)]:bg-warn-soft [&_:is(del,ins)]:text-warn [&_tr:last-child_td]:border-b-0"
        rows={pairs}
        rowProps={({ isSame }) => ({ className: clsx('align-top', isSame && 'text-muted') })}
        columns={[
          { title: 'Column', className: 'w-1/5 pl-4! text-muted', text: ({ title }) => title },
          { title: `Row ${figure(left.row + 1)}`, cell: ({ before }) => before },
          { title: `Row ${figure(right.row + 1)}`, cell: ({ after }) => after },
        ]}
      />
    </section>
  );
}
