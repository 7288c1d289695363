import { figure } from '@emend/text/words';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { CellText } from '@/ui/cell/cell-text';
import { AnswerButton } from '@/ui/question';
import { Scroller } from '@/ui/scroller';
import { Table } from '@/ui/table';
import type { ShownRows } from './pair-question';

/** Groups of rows, one under another. Any row but a group's first can be parted from it. */
export function RowGroups(props: {
  groups: readonly { rows: ShownRows; aside?: ReactNode }[];
  parting: string;
  /** What has been said of the rows of each group. */
  seen: 'same' | null;
  onParted: (saved: unknown) => unknown;
}) {
  const { columns } = useTableState();
  const { write } = useWrite('answerPair');
  const lines = props.groups.flatMap(({ rows, aside }) => {
    const group = rows.map(({ row }) => row).join();
    return rows.map((shown) => ({ ...shown, first: rows[0], group, aside }));
  });
  return (
    <Scroller className="rounded-lg border">
      <Table
        keepsColumns
        className="whitespace-nowrap [&_tbody:not(:last-child)]:border-b [&_td]:h-8 [&_td]:border-b-0! [&_td]:py-0!"
        rows={lines}
        rowKey={({ group, row }) => `${group}/${row}`}
        groupOf={({ group }) => group}
        columns={[
          {
            title: 'Action',
            hideTitle: true,
            className: 'w-28 text-muted',
            cell: ({ row, first, aside }) =>
              row === first.row ? (
                aside
              ) : (
                <AnswerButton
                  small
                  className="h-6! text-ink"
                  onAnswer={() =>
                    write({ rows: [first.row, row], answer: 'different', seen: props.seen }).then(
                      props.onParted,
                    )
                  }
                >
                  {props.parting}
                </AnswerButton>
              ),
          },
          { title: 'Row', className: 'text-muted', cell: ({ row }) => figure(row + 1) },
          ...columns.map(({ title }, at) => ({
            title,
            className: 'max-w-64 truncate',
            cell: ({ values, first }: (typeof lines)[number]) => (
              <span className={clsx(values[at] !== first.values[at] && 'rounded-xs bg-warn-soft px-0.5')}>
                <CellText value={values[at]} />
              </span>
            ),
          })),
        ]}
      />
    </Scroller>
  );
}
