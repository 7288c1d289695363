import { allColumns, type TableHead } from '../platform/table/head';

export const WITHHELD = 'Withheld, as it may quote a column that is hidden from you.';

/** The version at which it last changed who sees which column. */
export const visibilityChangedAt = (table: TableHead): number =>
  Math.max(...[...allColumns(table), ...table.removedColumns].map(({ hiddenSince }) => hiddenSince));

/**
 * While a program works on a column, it is not shown any that is hidden from someone who sees that one. So its
 * words can quote a hidden column only if they date from before the present settings.
 */
export const mayQuoteHidden = (table: TableHead, version: number): boolean =>
  table.hiddenColumns.length > 0 && version < visibilityChangedAt(table);
