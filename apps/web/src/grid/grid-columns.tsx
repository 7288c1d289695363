import {
  columnResizingFeature,
  columnSizingFeature,
  createColumnHelper,
  type Header,
  rowSortingFeature,
  tableFeatures,
} from '@tanstack/react-table';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { CellText } from '@/cell/cell-text';
import { StatusIcon } from '@/cell/status';
import { figure } from '@/controls/figures';
import type { TableState } from '@/table/table-context';
import type { GridRow } from './use-row-pages';

export const features = tableFeatures({ columnSizingFeature, columnResizingFeature, rowSortingFeature });
const helper = createColumnHelper<typeof features, GridRow>();

const PIXELS = { wide: 8.75, other: 6.5 };
const WIDE = /[\p{Lu}\d]/gu;
/** Padding and a status icon. */
const CELL_EXTRA = 40;

const widthOf = (text: string) =>
  text.length * PIXELS.other + (text.match(WIDE)?.length ?? 0) * (PIXELS.wide - PIXELS.other);

function fittedWidth(title: string, values: readonly string[]): number {
  // The header also holds a count.
  const widest = Math.max(widthOf(`${title}000`), ...values.map(widthOf));
  return Math.max(96, Math.min(300, Math.ceil(widest) + CELL_EXTRA));
}

/** Columns are identified by position, and start as wide as `firstRows` need. */
export function defineColumns(columns: TableState['columns'], firstRows: readonly GridRow[]) {
  return helper.columns(
    columns.map(({ title }, position) =>
      helper.accessor((row) => row.cells[position], {
        id: String(position),
        header: title,
        minSize: 60,
        size: fittedWidth(
          title,
          firstRows.map(({ cells }) => cells[position].value),
        ),
        cell: ({ getValue }) => {
          const { value, status } = getValue();
          return (
            <>
              <span className="flex-1 truncate">
                <CellText value={value} quietBlank />
              </span>
              {status && <StatusIcon status={status} />}
            </>
          );
        },
      }),
    ),
  );
}

export function ColumnHeader(props: {
  header: Header<typeof features, GridRow>;
  column: TableState['columns'][number];
}) {
  const { header, column } = props;
  const sorted = header.column.getIsSorted();
  const suspect = column.counts.proposed + column.counts.flagged;
  const Arrow = sorted === 'desc' ? ArrowDown : ArrowUp;
  return (
    <>
      <button
        type="button"
        title={`Sort by ${column.title}`}
        onClick={header.column.getToggleSortingHandler()}
        className="flex size-full items-center gap-1 px-2.5 font-medium -outline-offset-2 hover:bg-hover"
      >
        <span className="truncate">{column.title}</span>
        {sorted && <Arrow aria-hidden="true" className="size-3 shrink-0 text-accent" />}
        {suspect > 0 && (
          <span title="Cells that look wrong" className="ml-auto font-normal text-muted text-xs tabular-nums">
            {figure(suspect)}
          </span>
        )}
      </button>
      <span
        aria-hidden="true"
        onMouseDown={header.getResizeHandler()}
        onTouchStart={header.getResizeHandler()}
        className="absolute inset-y-0 right-0 w-1.5 cursor-col-resize touch-none hover:bg-accent"
      />
    </>
  );
}
