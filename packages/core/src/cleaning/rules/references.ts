import { type Column, type Factor, isBlank, keepRows, textsOf, valueAt } from '@emend/table';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import { readHead, type TableHead } from '../../platform/table/head';

/** What two columns of a reference table say of each other. */
interface Relation {
  /** The table's alone, so that no reason quotes a column that may be hidden later. */
  readonly name: string;
  readonly factor: Factor;
  readonly pairs: readonly (readonly [subject: string, object: string])[];
}

export interface References {
  /** The same whenever the relations are. */
  readonly key: string;
  readonly relations: readonly Relation[];
}

// Each relation is tried on every pair of the table's columns, and copied to each thread.
const MAX_COLUMNS = 8;
const MAX_RELATIONS = 12;
const MAX_PAIRS = 200_000;
/** With more objects than this to each subject, on average, a relation rules little out. */
const MAX_OBJECTS = 2;
const BYTES_PER_PAIR = 80;

export const tableFactor = ({ id, name }: TableHead): Factor => ({
  role: 'resource',
  key: `table:${id}`,
  name,
});

/** The distinct pairs without a blank. None if they are too many, as a part would call the rest unlisted. */
function pairsOf(subjects: Column, objects: Column, room: number): [string, string][] {
  const pairs = new Map<number, [string, string]>();
  const seen = new Set<number>();
  for (let row = 0; row < subjects.codes.length && pairs.size <= room; row++) {
    const [subject, object] = [subjects.codes[row], objects.codes[row]];
    const key = subject * textsOf(objects).length + object;
    if (pairs.has(key)) continue;
    const pair: [string, string] = [valueAt(subjects, row), valueAt(objects, row)];
    if (pair.some(isBlank)) continue;
    pairs.set(key, pair);
    seen.add(subject);
  }
  return pairs.size <= Math.min(room, MAX_OBJECTS * seen.size) ? [...pairs.values()] : [];
}

async function readRelations(services: Services, tables: readonly TableHead[]) {
  const relations: Relation[] = [];
  let room = MAX_PAIRS;
  for (const table of tables) {
    const open = table.columns.filter(({ hiddenFrom }) => hiddenFrom.length === 0).slice(0, MAX_COLUMNS);
    const { ids } = await readPresentRows(services, table);
    const columns = await Promise.all(
      open.map(async ({ id }) => keepRows((await readColumn(services, table, id)).current, ids)),
    );
    for (const [subjects, objects] of columns.flatMap((a) =>
      columns.flatMap((b) => (a === b ? [] : [[a, b]])),
    )) {
      const pairs = relations.length < MAX_RELATIONS ? pairsOf(subjects, objects, room) : [];
      if (pairs.length > 0) relations.push({ name: table.name, factor: tableFactor(table), pairs });
      room -= pairs.length;
    }
  }
  return { value: relations, bytes: BYTES_PER_PAIR * (MAX_PAIRS - room) };
}

/** What the dataset's reference tables, other than this one, know. Columns hidden from anyone are left out. */
export async function readReferences(services: Services, { id, datasetId }: TableHead): Promise<References> {
  const { db, cache } = services;
  const stored = await db.table.findMany({
    where: { datasetId, isReference: true, id: { not: id } },
    orderBy: { id: 'asc' },
  });
  const tables = (await Promise.all(stored.map((table) => readHead(db, table.id)))).flatMap(
    (head) => head ?? [],
  );
  const key = tables.map((table) => `${table.id}@${table.version}`).join();
  return { key, relations: await cache.load(`references/${key}`, () => readRelations(services, tables)) };
}
