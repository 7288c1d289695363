import { figure } from '@emend/text/words';
import type { ReactNode } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { Scroller } from '@/ui/scroller';
import type { ShownRows } from './pair-question';

/** Groups of rows, one under another. Any row but a group's first can be parted from it. */
export function RowGroups(props: {
  groups: readonly { rows: ShownRows; aside?: ReactNode }[];
  parting: string;
}) {
  const { columns } = useTableState();
  const { write, isPending } = useWrite('answerPair');
  return (
    <Scroller className="rounded-lg border">
      <table className="list-table whitespace-nowrap">
        <thead>
          <tr>
            <th className="w-28">
              <span className="sr-only">Action</span>
            </th>
            <th>Row</th>
            {columns.map(({ id, title }) => (
              <th key={id}>{title}</th>
            ))}
          </tr>
        </thead>
        {props.groups.map(({ rows, aside }) => (
          <tbody
            key={rows.map(({ row }) => row).join()}
            className="border-b last:border-b-0 [&_td]:h-8 [&_td]:border-b-0! [&_td]:py-0!"
          >
            {rows.map(({ row, values }, index) => (
              <tr key={row}>
                <td className="text-muted">
                  {index === 0 ? (
                    aside
                  ) : (
                    <Button
                      small
                      look="quiet"
                      className="-ml-2"
                      disabled={isPending}
                      onClick={() => write({ rows: [rows[0].row, row], answer: 'different' })}
                    >
                      {props.parting}
                    </Button>
                  )}
                </td>
                <td className="text-muted">{figure(row + 1)}</td>
                {columns.map(({ id }, position) => (
                  <td key={id} className="max-w-64 truncate">
                    <span
                      className={
                        index > 0 && values[position] !== rows[0].values[position]
                          ? 'rounded-xs bg-warn-soft px-0.5'
                          : undefined
                      }
                    >
                      <CellText value={values[position]} />
                    </span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </Scroller>
  );
}
