import { allColumns, asFiled, type TableHead } from './head';

const idsOf = (table: TableHead) => `${allColumns(table).map(({ id }) => id)}`;

/** Whether steps have added, removed or moved a column. */
export const hasOtherColumns = (table: TableHead): boolean =>
  table.layout !== undefined && idsOf(table) !== idsOf(asFiled(table));

/** Or rows. What else the file holds then no longer fits the table, and may repeat what was removed. */
export const isReshaped = (table: TableHead): boolean =>
  typeof table.layout?.rowsAt === 'number' || hasOtherColumns(table);
