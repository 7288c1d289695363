import { groupBy } from '@emend/table';
import { figure } from '@emend/text/words';
import { type ColumnDef, metaHelper, tableFeatures, useTable } from '@tanstack/react-table';
import clsx from 'clsx';
import type { ComponentProps, Key, ReactNode } from 'react';
import { Placeholder } from './page';

export const DASH = <span className="font-normal text-muted">–</span>;

type Render<Row> = (row: Row, index: number) => ReactNode;

export interface Column<Row> {
  title: ReactNode;
  /** Only screen readers get the title. */
  hideTitle?: boolean;
  hint?: string;
  /** For the heading and the cells alike. */
  className?: string;
  cell?: Render<Row>;
  /** In place of `cell`: set to the right, with a number's digits grouped, and a dash for null or undefined. */
  figure?: Render<Row>;
  /** In place of `cell`: one line that is cut to fit, and shown whole on hover. */
  text?: (row: Row) => string;
  /** In place of `cell`: columns that stand under this title. */
  columns?: Column<Row>[];
}

export const actionColumn = <Row,>(cell: Render<Row>): Column<Row> => ({
  title: 'Actions',
  hideTitle: true,
  className: 'actions w-0 py-1! text-right',
  cell,
});

export interface TableProps<Row> {
  rows: readonly Row[];
  columns: readonly (Column<Row> | false | undefined)[];
  /** Without it, rows are known by their place, so their cells must hold no state. */
  rowKey?: (row: Row) => Key;
  rowProps?: (row: Row) => ComponentProps<'tr'>;
  /** The rows of each group get a body of their own. */
  groupOf?: (row: Row) => string;
  /** Each group's name stands above it. */
  showsGroups?: boolean;
  /** Said instead of a table with no rows. */
  empty?: ReactNode;
  label?: string;
  hasStickyHead?: boolean;
  /** In a narrow window rows become cards, unless their columns are there to be compared, as a user's data is. */
  keepsColumns?: boolean;
  className?: string;
}

const features = tableFeatures({ columnMeta: metaHelper<Column<never>>() });

const define = <Row extends object>(
  columns: TableProps<Row>['columns'],
  path = '',
): ColumnDef<typeof features, Row>[] =>
  columns.flatMap((meta, place) =>
    meta ? { id: path + place, meta, columns: meta.columns && define(meta.columns, `${path}${place}/`) } : [],
  );

const classOf = (column: Column<never>) =>
  clsx(column.figure && 'whitespace-nowrap text-right', column.text && 'truncate', column.className);

/** For a card, which has no headings to stand under. */
const titleOf = (...columns: (Column<never> | undefined)[]) =>
  columns
    .flatMap((column) => (typeof column?.title === 'string' && !column.hideTitle ? column.title : []))
    .join(' ') || undefined;

function Cell<Row>({
  column,
  title,
  row,
  index,
}: {
  column: Column<Row>;
  title?: string;
  row: Row;
  index: number;
}) {
  const text = column.text?.(row);
  const amount = column.figure && (column.figure(row, index) ?? DASH);
  return (
    <td title={text} data-title={title} className={classOf(column)}>
      {text ?? (typeof amount === 'number' ? figure(amount) : amount) ?? column.cell?.(row, index)}
    </td>
  );
}

/**
 * Every table but the grid. Columns may be written inline: their functions are called and not mounted, so a cell keeps
 * its state and the focus when they are made again. They can therefore use no hooks.
 */
export function Table<Row extends object>(props: TableProps<Row>) {
  const { rows, rowKey, groupOf } = props;
  const table = useTable({
    features,
    data: rows as Row[],
    columns: define(props.columns),
    getRowId: (row, index) => String(rowKey ? rowKey(row) : index),
  });
  if (rows.length === 0 && props.empty) return <Placeholder>{props.empty}</Placeholder>;
  const groups = groupBy(table.getRowModel().rows, ({ original }) => groupOf?.(original) ?? '');
  return (
    <table
      aria-label={props.label}
      className={clsx('list-table', !props.keepsColumns && 'max-md:cards', props.className)}
    >
      <thead className={clsx(props.hasStickyHead && 'sticky top-0 z-1 bg-page')}>
        {table.getHeaderGroups().map(({ id, headers }) => (
          <tr key={id}>
            {headers
              .filter(({ rowSpan }) => rowSpan > 0)
              .map(({ id, colSpan, rowSpan, column }) => {
                const meta = column.columnDef.meta as Column<Row>;
                return (
                  <th key={id} {...{ colSpan, rowSpan }} title={meta.hint} className={classOf(meta)}>
                    {meta.hideTitle ? <span className="sr-only">{meta.title}</span> : meta.title}
                  </th>
                );
              })}
          </tr>
        ))}
      </thead>
      {[...groups].map(([group, members]) => (
        <tbody key={group}>
          {props.showsGroups && group && (
            <tr>
              <th scope="rowgroup" colSpan={table.getAllLeafColumns().length} className="bg-panel py-1.5!">
                {group}
              </th>
            </tr>
          )}
          {members.map((row) => (
            <tr key={row.id} {...props.rowProps?.(row.original)}>
              {row.getAllCells().map(({ column: { id, columnDef, parent } }) => (
                <Cell
                  key={id}
                  column={columnDef.meta as Column<Row>}
                  title={titleOf(parent?.columnDef.meta, columnDef.meta)}
                  row={row.original}
                  index={row.index}
                />
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}
