import { readColumns } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { hasOtherColumns } from '../../platform/table/reshaped';
import { readChanged } from './stepped-cells';

/**
 * With its columns where the file in force has them, which after a reload is not where the grid does. Formulas and
 * programs know a column by its place. One that the file lacks comes last, and only if someone has filled it. Once
 * steps have added, removed or moved columns, they are as those left them.
 */
export async function withFileColumns(services: Services, table: TableHead): Promise<TableHead> {
  if (hasOtherColumns(table)) return table;
  const { columnIds } = table.load;
  const inFile = columnIds.flatMap((id) => table.columns.find((column) => column.id === id) ?? []);
  const lacked = table.columns.filter(({ id }) => !columnIds.includes(id));
  const snapshots = await readColumns(services, { ...table, columns: lacked });
  const changed = await Promise.all(
    lacked.map(({ id }, place) => readChanged(services, table, id, snapshots[place])),
  );
  const filled = lacked.filter((_, place) => changed[place].rows.length > 0);
  return { ...table, columns: [...inFile, ...filled] };
}
