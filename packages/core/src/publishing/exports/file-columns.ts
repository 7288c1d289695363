import { readColumns } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { changedRows } from './cell-lists';

/**
 * With its columns where the file in force has them, which after a reload is not where the grid does. Formulas and
 * programs know a column by its place. One that the file lacks comes last, and only if someone has filled it.
 */
export async function withFileColumns(services: Services, table: TableHead): Promise<TableHead> {
  const { columnIds } = table.load;
  const inFile = columnIds.flatMap((id) => table.columns.find((column) => column.id === id) ?? []);
  const lacked = table.columns.filter(({ id }) => !columnIds.includes(id));
  const snapshots = await readColumns(services, { ...table, columns: lacked });
  const filled = lacked.filter((_, place) => changedRows(snapshots[place]).length > 0);
  return { ...table, columns: [...inFile, ...filled] };
}
