import { groupBy } from '@emend/table';
import { z } from 'zod';
import { asSeenBy } from '../../access/authorise';
import { roleFor } from '../../access/permissions';
import { rolesByDataset } from '../../access/roles';
import type { Prisma, Role } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import { columnOf, readHeads, type TableHead } from '../../platform/table/head';
import { field, type SignedInContext } from '../../platform/use-case';
import { versionOf } from './stored-rule';
import { showsIn } from './visible-rules';
import { wordRule } from './word-rule';

const cellsSchema = z.array(z.object({ ...field.cell, value: z.string() }));

/** How long an answer stays in the inbox of whoever raised the dispute. */
const NEWS_MS = 14 * 24 * 60 * 60 * 1000;

/** Newest first. */
export async function readDisputes({ db }: Services, table: TableHead, where: Prisma.DisputeWhereInput) {
  const disputes = await db.dispute.findMany({
    where,
    orderBy: { id: 'desc' },
    include: { author: true, answerer: true },
  });
  return disputes.map(({ id, number, note, cells, author, createdAt, outcome, answer, answerer }) => ({
    id,
    number,
    note,
    outcome,
    answer,
    author: author.name,
    at: createdAt.toISOString(),
    answerer: answerer?.name ?? null,
    cells: cellsSchema.parse(cells).map((cell) => ({ ...cell, title: columnOf(table, cell.columnId).title })),
  }));
}

/** The open disputes that are the actor's to answer, and the recent answers to their own. */
export async function readInboxDisputes(context: SignedInContext, roles: ReadonlyMap<string, Role[]>) {
  const { db, actor } = context;
  const answerable = [...roles].flatMap(([datasetId, held]) =>
    roleFor('writeRules', held) ? datasetId : [],
  );
  const inDatasets = (ids: string[]) => ({ table: { datasetId: { in: ids } } });
  const where = {
    OR: [
      { outcome: null, rule: inDatasets(answerable) },
      {
        authorId: actor.id,
        answeredAt: { gt: new Date(Date.now() - NEWS_MS) },
        rule: inDatasets([...roles.keys()]),
      },
    ],
  };
  // Most inboxes have none, and Prisma would still ask for each relation.
  if ((await db.dispute.count({ where })) === 0) return [];
  const disputes = await db.dispute.findMany({
    where,
    orderBy: { id: 'desc' },
    include: {
      author: true,
      answerer: true,
      rule: { include: { author: true, table: true, versions: { orderBy: { number: 'desc' } } } },
    },
  });
  const lines = [];
  for (const [datasetId, inDataset] of groupBy(disputes, ({ rule }) => rule.table.datasetId)) {
    const heads = await readHeads(context, datasetId);
    const seenBy = (id: string, held: readonly Role[] = []) =>
      heads.map((table) => asSeenBy(table, { id, roles: held }));
    const tables = seenBy(actor.id, roles.get(datasetId));
    for (const { id, rule, number, note, author, outcome, answer, answerer } of inDataset) {
      const versions = rule.versions
        .filter((version, at) => at === 0 || version.number === number)
        .map(versionOf);
      const showsTo = (seen: TableHead[]) => versions.every(({ definition }) => showsIn(seen, definition));
      if (!showsTo(tables)) continue;
      if (!outcome && rule.authorId !== actor.id && !rule.author.deactivatedAt) {
        const held = (await rolesByDataset(db, rule.author, datasetId)).get(datasetId) ?? [];
        if (roleFor('writeRules', held) && showsTo(seenBy(rule.authorId, held))) continue;
      }
      lines.push({
        id,
        datasetId,
        note,
        outcome,
        answer,
        ruleId: rule.id,
        tableName: rule.table.name,
        author: author.name,
        answerer: answerer?.name ?? null,
        ruleName: wordRule(tables, { ...versions[0], tableId: rule.tableId }).name,
      });
    }
  }
  return lines;
}
