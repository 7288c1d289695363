import {
  columnResizingFeature,
  columnSizingFeature,
  createColumnHelper,
  tableFeatures,
} from '@tanstack/react-table';
import { useState } from 'react';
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

function defineColumns(columns: readonly GridColumn[], widths: ReadonlyMap<number, number>) {
  return helper.columns(
    columns.map(({ id }, position) =>
      helper.accessor((row) => row.cells[position], {
        id: String(id),
        minSize: 72,
        size: widths.get(id),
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

/** A column starts as wide as the rows that it first came with need, and keeps its width while others come, go and move. */
export function useColumnDefinitions(columns: readonly GridColumn[], rows: readonly GridRow[]) {
  const key = JSON.stringify(columns);
  function define(known: ReadonlyMap<number, number> = new Map()) {
    const widths = new Map(known);
    for (const [position, { id, title }] of columns.entries()) {
      // A longer name may need more room.
      const values = known.has(id) ? [] : rows.map(({ cells }) => cells[position].value);
      widths.set(id, Math.max(known.get(id) ?? 0, fittedWidth(title, values)));
    }
    return { key, widths, definitions: defineColumns(columns, widths) };
  }
  const [kept, keep] = useState(define);
  if (kept.key === key) return kept.definitions;
  const next = define(kept.widths);
  keep(next);
  return next.definitions;
}
