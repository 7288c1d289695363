import { columnsOf, type Rule, type RuleSource, type TitledColumn } from '@emend/rules';
import type { Services } from '../services/services';
import { readColumn } from '../snapshot/column-snapshot';
import type { TableHead } from '../snapshot/head';
import { placeOf } from './rule-sight';

/** The present values of these columns, of whichever tables, by id. */
export async function readTitledColumns(
  services: Services,
  tables: readonly TableHead[],
  ids: readonly number[],
) {
  const read = async (id: number): Promise<[number, TitledColumn]> => {
    const { table, column } = placeOf(tables, id);
    const { values, codes } = (await readColumn(services, table, id)).current;
    return [id, { values, codes, title: column.title }];
  };
  return new Map(await Promise.all([...new Set(ids)].map(read)));
}

/** All that these rules of `table` read. */
export async function readRuleSource(
  services: Services,
  { table, tables }: { table: TableHead; tables: readonly TableHead[] },
  definitions: readonly Rule[],
): Promise<RuleSource> {
  const columns = await readTitledColumns(services, tables, definitions.flatMap(columnsOf));
  return { rowCount: table.rowCount, column: (id) => columns.get(id) };
}
