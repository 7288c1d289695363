import { columnsOf, type Rule, type RuleSource, type TitledColumn, titled } from '@emend/rules';
import { keepRows } from '@emend/table';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import { isAsFiled, type TableHead } from '../../platform/table/head';
import { placeOf } from './visible-rules';

type Place = { table: TableHead; tables: readonly TableHead[] };

/** The present values of these columns, by id. Those of other tables are only looked up, and so have no gaps. */
export async function readTitledColumns(services: Services, place: Place, ids: readonly number[]) {
  const read = async (id: number): Promise<[number, TitledColumn]> => {
    const { table, column } = placeOf(place.tables, id);
    const { current } = await readColumn(services, table, id);
    const cells =
      table.id === place.table.id || table.rowCount === table.rowIdCount
        ? current
        : keepRows(current, (await readPresentRows(services, table)).ids);
    return [id, titled(cells, column.title)];
  };
  return new Map(await Promise.all([...new Set(ids)].map(read)));
}

/** The columns that a table keeps from an earlier file, though the one in force lacks them. */
export const lostColumns = (tables: readonly TableHead[]): Set<number> =>
  new Set(
    tables.flatMap((table) =>
      table.columns
        .map(({ id }) => id)
        .filter((id) => isAsFiled(table, id) && !table.load.columnIds.includes(id)),
    ),
  );

/** All that these rules of `table` read. */
export async function readRuleSource(
  services: Services,
  place: Place,
  definitions: readonly Rule[],
): Promise<RuleSource> {
  const columns = await readTitledColumns(services, place, definitions.flatMap(columnsOf));
  const { mask } = await readPresentRows(services, place.table);
  return {
    rowCount: mask.length,
    present: mask,
    lost: lostColumns(place.tables),
    column: (id) => columns.get(id),
  };
}
