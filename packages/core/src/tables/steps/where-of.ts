import { type Condition, readingOf } from '@emend/recipe';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import type { View } from '../../platform/table/view';
import { readPresentSample, readType } from '../formats/read-format';

/** A view as a step's conditions. Undefined if it goes by states or rules, which mean nothing in another file. */
export async function whereOf(
  services: Services,
  table: TableHead,
  { facets, search }: View,
): Promise<Condition[] | undefined> {
  const where: Condition[] = [];
  for (const facet of facets) {
    if (facet.kind === 'state' || facet.kind === 'rule') return undefined;
    const { columnId, ...test } = facet;
    const column = columnOf(table, columnId);
    if (test.kind !== 'range') {
      where.push({ ...test, column: column.title });
      continue;
    }
    const [type, sample] = [
      await readType(services, table, column),
      await readPresentSample(services, table, column),
    ];
    where.push({ ...test, column: column.title, reading: await readingOf(type, sample) });
  }
  if (search) where.push({ kind: 'search', columns: table.columns.map(({ title }) => title), text: search });
  return where;
}
