import { shareOfValidatedWork, type Tally } from '@emend/policy';
import { Prisma, type WorkKind } from '../../generated/client';
import { PERSON_KEY } from '../../ledger/factor-sets';
import { defineUseCase } from '../../platform/use-case';
import {
  authoriseScope,
  isSeen,
  judgedIn,
  type Scope,
  scopeSchema,
  verdictsIn,
  writtenIn,
} from '../dashboards/scope';
import { scoreOf } from '../dashboards/score';
import { readValidatorRecords } from './validator-records';

type Track = Tally & { userId: string; kind: WorkKind; columnId: number };

/** The stored totals, which route work, are for all jobs and all time. Anything less is added up from credits. */
const talliesIn = (scope: Scope) =>
  scope.jobId || scope.from || scope.to
    ? Prisma.sql`
        SELECT substr(key, ${PERSON_KEY.length + 1}::int) AS "userId", credit.kind, "columnId",
               count(*) FILTER (WHERE "isRight")::int AS correct, count(*)::int AS judged
        FROM "Credit" credit JOIN "Factor" ON id = "factorId" AND starts_with(key, ${PERSON_KEY})
        WHERE ${judgedIn(scope)} GROUP BY key, 2, 3`
    : Prisma.sql`SELECT * FROM "Expertise" WHERE ${isSeen(scope)}`;

/** Each person's record, by kind of task and column. Work that nobody has judged is not listed. */
export const listExpertise = defineUseCase(scopeSchema, async (context, input) => {
  const { db } = context;
  const scope = await authoriseScope(context, input);
  // A job's work may be judged for another job, or for none.
  const ofWork =
    scope.jobId &&
    Prisma.sql`OR (v."columnId", v.row, v.version) IN (
    SELECT "columnId", row, "verdictVersion" FROM "Credit" WHERE ${judgedIn(scope)})`;
  const [ofWorkers, ofValidators, people, validated] = await Promise.all([
    db.$queryRaw<Track[]>`
      SELECT "userId", kind::text, "columnId", correct, judged FROM (${talliesIn(scope)}) AS tallies WHERE kind <> 'validate'`,
    readValidatorRecords(db, scope),
    db.user.findMany(),
    db.$queryRaw<{ columnId: number; cells: number }[]>`
      SELECT v."columnId", count(DISTINCT v.row)::int AS cells
      FROM ${verdictsIn(scope, Prisma.sql`(${writtenIn(scope)} ${ofWork || Prisma.empty})`)} GROUP BY 1`,
  ]);
  const names = new Map(people.map(({ id, name }) => [id, name]));
  const records = [...ofWorkers, ...ofValidators]
    .map((record) => ({ ...record, name: names.get(record.userId) as string }))
    .sort((a, b) => a.name.localeCompare(b.name) || a.kind.localeCompare(b.kind));
  return scope.tables.flatMap((table) =>
    table.columns.flatMap(({ id, title }) => {
      const cells = validated.find(({ columnId }) => columnId === id)?.cells ?? 0;
      return records
        .filter(({ columnId }) => columnId === id)
        .map((record) => ({
          ...record,
          columnTitle: title,
          tableName: table.name,
          ...scoreOf(record),
          shareOfValidated: shareOfValidatedWork(record.correct, cells),
        }));
    }),
  );
});
