import {
  columnResizingFeature,
  columnSizingFeature,
  createColumnHelper,
  tableFeatures,
} from '@tanstack/react-table';
import type { GridColumn, GridRow } from '@/features/tables/explore/use-row-pages';
import { CellText } from '@/ui/cell/cell-text';
import { StatusIcon } from '@/ui/cell/status';

export const features = tableFeatures({ columnSizingFeature, columnResizingFeature });
const helper = createColumnHelper<typeof features, GridRow>();

const PIXELS = { wide: 8.75, other: 6.5 };
const WIDE = /[\p{Lu}\d]/gu;
/** Padding and a status icon. */
const CELL_EXTRA = 40;

const widthOf = (text: string) =>
  text.length * PIXELS.other + (text.match(WIDE)?.length ?? 0) * (PIXELS.wide - PIXELS.other);

function fittedWidth(title: string, values: readonly string[]): number {
  // The header also holds a count and a menu.
  const widest = Math.max(widthOf(`${title}00000`), ...values.map(widthOf));
  return Math.max(112, Math.min(300, Math.ceil(widest) + CELL_EXTRA));
}

/** Columns are identified by position, and start as wide as `firstRows` need. */
export function defineColumns(columns: readonly GridColumn[], firstRows: readonly GridRow[]) {
  return helper.columns(
    columns.map(({ title }, position) =>
      helper.accessor((row) => row.cells[position], {
        id: String(position),
        header: title,
        minSize: 72,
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
