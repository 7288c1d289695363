import { columnsOf } from '@emend/rules';
import { rowFilterSchema } from '@emend/table/row-filter';
import { listed } from '@emend/text/words';
import { asSeenBy } from '../../access/authorise';
import { filterColumnsOf } from '../../access/team/selection';
import { readRules } from '../../cleaning/rules/stored-rule';
import { showsIn } from '../../cleaning/rules/visible-rules';
import { wordRule } from '../../cleaning/rules/word-rule';
import { Refusal } from '../../platform/refusal';
import { LIVE } from '../../platform/runs/request-routing';
import type { Transaction } from '../../platform/services/database';
import { readHead, type TableHead } from '../../platform/table/head';
import { definitionSchema } from '../jobs/definition';
import { isDrawn } from '../picks/sampling';

/** What a step, or its undo, does to the table that others work on. */
export interface Upheaval {
  readonly removedIds: readonly number[];
  readonly rewrittenIds: readonly number[];
  readonly changesRows: boolean;
  /** The columns that go have no heirs for a job to go on with. */
  readonly isUndo?: boolean;
}

async function rulesNaming(db: Transaction, table: TableHead, ids: readonly number[]) {
  const { datasetId, seenBy } = table;
  const rules = (await readRules(db, { table: { datasetId }, retiredAt: null })).filter(({ definition }) =>
    columnsOf(definition).some((id) => ids.includes(id)),
  );
  if (rules.length === 0) return [];
  const tables = [table];
  for (const { id } of await db.table.findMany({ where: { datasetId, id: { not: table.id } } })) {
    const other = (await readHead(db, id)) as TableHead;
    tables.push(seenBy ? asSeenBy(other, seenBy) : other);
  }
  return rules.map((rule) =>
    showsIn(tables, rule.definition)
      ? `the rule “${wordRule(tables, rule).name}”`
      : 'a rule that is hidden from you',
  );
}

/** The jobs that are under way on a table, each with the columns that it covers there. */
export async function readJobsOn(db: Transaction, tableId: string) {
  const own = { column: { tableId } };
  const runs = await db.jobRun.findMany({
    where: { state: LIVE, cells: { some: own } },
    orderBy: { id: 'asc' },
    include: { job: true, cells: { where: own, select: { columnId: true } } },
  });
  return runs.map(({ job, cells }) => ({
    ...definitionSchema.parse(job.definition),
    name: job.name,
    coveredIds: cells.map(({ columnId }) => columnId),
  }));
}

async function jobsNeeding(db: Transaction, tableId: string, upheaval: Upheaval) {
  const { removedIds, rewrittenIds, changesRows, isUndo } = upheaval;
  return (await readJobsOn(db, tableId)).flatMap(({ name, cells, sampling, coveredIds }) => {
    const named = cells.flatMap((part) => [...filterColumnsOf(part), ...(isUndo ? part.columnIds : [])]);
    // A random sample speaks only for the cells that it was drawn from.
    const losesSample =
      sampling &&
      isDrawn(sampling) &&
      (changesRows || coveredIds.some((id) => removedIds.includes(id) || rewrittenIds.includes(id)));
    return losesSample || named.some((id) => removedIds.includes(id)) ? `the job “${name}”` : [];
  });
}

async function knowledgeNaming(db: Transaction, tableId: string, ids: readonly number[]) {
  const declared = await db.knowledge.findMany({ where: { tableId }, include: { user: true, group: true } });
  return declared.flatMap(({ filter, user, group }) =>
    rowFilterSchema.parse(filter).some(({ column }) => ids.includes(column))
      ? `the declared knowledge of ${(user ?? group)?.name}`
      : [],
  );
}

/** Refuses, and names them, if these steps, or any rules, jobs or knowledge, could not go on afterwards. */
export async function refuseNeeded(
  db: Transaction,
  table: TableHead,
  upheaval: Upheaval,
  steps: readonly string[] = [],
): Promise<void> {
  const names = [
    ...new Set([
      ...steps,
      ...(await rulesNaming(db, table, upheaval.removedIds)),
      ...(await jobsNeeding(db, table.id, upheaval)),
      ...(await knowledgeNaming(db, table.id, upheaval.removedIds)),
    ]),
  ];
  if (names.length === 0) return;
  const [subject, them] = [upheaval.isUndo ? 'This step' : 'What this step would change', names.length > 1];
  throw new Refusal(
    'conflict',
    `${subject} is needed by ${listed(names)}. Undo, change or end ${them ? 'those' : 'that'} first.`,
  );
}
