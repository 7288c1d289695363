import { Prisma, type Run } from '../../generated/client';
import { METHOD_NAMES, METHODS } from '../../platform/runs/methods';
import { summariseRun } from '../../platform/runs/run-summary';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { defineUseCase } from '../../platform/use-case';
import { hasFigures, readFigures } from './read-figures';
import { authoriseScope, type Scope, scopeSchema, workIn } from './scope';
import { byReliability, sumOf } from './score';
import { readVisibleSources } from './visible-sources';

/** For a review `c`: the method whose proposals it decided, and how. It decides them all one way. */
export const METHOD_REVIEWED = Prisma.sql`(SELECT method FROM "Run" WHERE id = c."runId")`;
export const IS_ACCEPTED = Prisma.sql`(
  SELECT d.kind = 'applied' FROM "Decision" d
  WHERE d."tableId" = c."tableId" AND d.version = c.version AND NOT d."isAutomatic" LIMIT 1)`;

type Review = { tableId: string; method: string; isAccepted: boolean; cells: number };

const readReviews = (db: Transaction, scope: Scope) => db.$queryRaw<Review[]>`
  SELECT c."tableId"::text, ${METHOD_REVIEWED} AS method, ${IS_ACCEPTED} AS "isAccepted", cells FROM (
    SELECT "tableId", version, c."runId", sum("repairCount")::int AS cells
    FROM ${workIn(scope, Prisma.sql`c.kind = 'review'`)} GROUP BY 1, 2, 3) AS c`;

/** The newest run of a method on a table. These belong to no job. */
const readLatestRun = (db: Transaction, { jobId, from, to }: Scope, tableId: string, method: string) =>
  jobId
    ? null
    : db.run.findFirst({
        where: { tableId, method, kind: 'clean', state: 'succeeded', createdAt: { gte: from, lt: to } },
        orderBy: { createdAt: 'desc' },
      });

function describeRun(run: Run, table: TableHead) {
  const { at, seconds, labelCount, flagCount, proposalCount, sureCount } = summariseRun(run);
  // A run's totals include the hidden columns.
  const isWhole = table.hiddenColumns.length === 0;
  return {
    at,
    seconds,
    labelCount,
    flagCount: isWhole ? flagCount : null,
    proposalCount: isWhole ? proposalCount : null,
    sureCount: isWhole ? sureCount : null,
  };
}

async function readOwnMethods(db: Transaction, scope: Scope, table: TableHead, reviews: readonly Review[]) {
  const methods = METHOD_NAMES.map(async (method) => {
    const run = await readLatestRun(db, scope, table.id, method);
    const own = reviews.filter((review) => review.tableId === table.id && review.method === method);
    if (!run && own.length === 0) return [];
    return {
      method,
      name: METHODS[method].title,
      run: run && describeRun(run, table),
      acceptedCount: sumOf(own, ({ isAccepted, cells }) => (isAccepted ? cells : 0)),
      rejectedCount: sumOf(own, ({ isAccepted, cells }) => (isAccepted ? 0 : cells)),
    };
  });
  return (await Promise.all(methods)).flat();
}

/** For each table, the programs that have worked on it, and the methods that it has run by itself. */
export const compareMethods = defineUseCase(scopeSchema, async (context, input) => {
  const { db } = context;
  const scope = await authoriseScope(context, input);
  const programs = (await readVisibleSources(db, scope)).filter(({ profile }) => profile.kind === 'program');
  const entries = scope.tables.flatMap((table) =>
    programs.map(({ profile, factors, idsFor }) => ({
      table,
      profile,
      idsFor,
      factors: factors.filter(({ tableId }) => tableId === table.id),
    })),
  );
  const [{ figures }, reviews] = await Promise.all([readFigures(db, scope, entries), readReviews(db, scope)]);
  const tables = scope.tables.map(async (table) => ({
    tableId: table.id,
    tableName: table.name,
    programs: entries
      .flatMap((entry, place) => (entry.table === table ? { ...entry.profile, ...figures[place] } : []))
      .filter(hasFigures)
      .sort(byReliability),
    methods: await readOwnMethods(db, scope, table, reviews),
  }));
  return (await Promise.all(tables)).filter(({ programs, methods }) => programs.length + methods.length > 0);
});
