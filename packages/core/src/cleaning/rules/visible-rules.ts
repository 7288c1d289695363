import { columnsOf, judgedColumns, type Rule } from '@emend/rules';
import type { Factor } from '@emend/table';
import { asSeenBy, authorise, authoriseDataset } from '../../access/authorise';
import type { Action } from '../../access/permissions';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { type ColumnHead, readHeads, type TableHead } from '../../platform/table/head';
import { readHiddenIds, type Viewer } from '../../platform/table/visibility';
import type { SignedInContext } from '../../platform/use-case';
import { ruleKey } from './rule-keys';
import { readRules, versionOf } from './stored-rule';

/** A column of any of these tables. */
function findColumn(tables: readonly TableHead[], columnId: number) {
  for (const table of tables) {
    const column = table.columns.find(({ id }) => id === columnId);
    if (column) return { table, column };
  }
}

export function placeOf(tables: readonly TableHead[], columnId: number) {
  const place = findColumn(tables, columnId);
  if (!place) throw new Refusal('notFound', 'This dataset has no such column.');
  return place;
}

/** A rule's name and reasons can quote any column that it reads, so it shows only where they all do. */
export const showsIn = (tables: readonly TableHead[], definition: Rule): boolean =>
  columnsOf(definition).every((id) => findColumn(tables, id));

/** Whether everyone who sees this column sees all that the rule reads. If not, the rule leaves it alone. */
export const mayTouch = (
  tables: readonly TableHead[],
  definition: Rule,
  { hiddenFrom }: Pick<ColumnHead, 'hiddenFrom'>,
): boolean =>
  columnsOf(definition).every((id) =>
    placeOf(tables, id).column.hiddenFrom.every((one) => hiddenFrom.includes(one)),
  );

/** The titles of the columns that it judges, but that no job will let it flag or repair. */
export const untouchedColumns = (tables: readonly TableHead[], definition: Rule): string[] =>
  judgedColumns(definition)
    .map((id) => placeOf(tables, id).column)
    .filter((column) => !mayTouch(tables, definition, column))
    .map(({ title }) => title);

export const readSeenTables = async (services: Services, datasetId: string, viewer: Viewer) =>
  (await readHeads(services, datasetId)).map((table) => asSeenBy(table, viewer));

/** A table among those of its dataset, and its rules, all as the actor may see them. */
export async function authoriseRules(context: SignedInContext, tableId: string, action: Action) {
  const { table, viewer } = await authorise(context, tableId, action);
  const [heads, rules] = await Promise.all([
    readSeenTables(context, table.datasetId, viewer),
    readRules(context.db, { tableId }),
  ]);
  const tables = heads.map((head) => (head.id === tableId ? table : head));
  return { table, tables, rules: rules.filter(({ definition }) => showsIn(tables, definition)) };
}

export const noSuchRule = () => new Refusal('notFound', 'There is no such rule.');

export async function authoriseRule(context: SignedInContext, ruleId: string, action: Action) {
  const found = await context.db.rule.findUnique({ where: { id: ruleId }, include: { table: true } });
  if (!found) throw noSuchRule();
  const { viewer } = await authoriseDataset(context, found.table.datasetId, action).catch((error) => {
    throw error instanceof Refusal && error.code === 'notFound' ? noSuchRule() : error;
  });
  const [tables, [rule]] = await Promise.all([
    readSeenTables(context, found.table.datasetId, viewer),
    readRules(context.db, { id: ruleId }),
  ]);
  const table = tables.find(({ id }) => id === found.tableId);
  if (!table || !rule || !showsIn(tables, rule.definition)) throw noSuchRule();
  return { table, tables, rule };
}

/** Tells whether a factor is a version of a rule that reads a column, in any table, that is hidden from the reader. */
export async function hiddenRuleTest(db: Transaction, { datasetId, seenBy }: TableHead) {
  const hidden = seenBy ? await readHiddenIds(db, datasetId, seenBy) : [];
  const versions = hidden.length
    ? await db.ruleVersion.findMany({ where: { rule: { table: { datasetId } } } })
    : [];
  const keys = new Set(
    versions
      .filter((version) => columnsOf(versionOf(version).definition).some((id) => hidden.includes(id)))
      .map(({ ruleId, number }) => ruleKey({ id: ruleId, number })),
  );
  return ({ key }: Pick<Factor, 'key'>) => keys.has(key);
}
