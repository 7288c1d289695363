import { type Answer, consensus } from '@emend/policy';
import { groupBy } from '@emend/table';
import { Prisma } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase } from '../../platform/use-case';
import { authoriseScope, type Scope, scopeSchema, verdictsIn, writtenIn } from './scope';
import { byReliability, scoreOf } from './score';
import { readSeenParties } from './seen-parties';

/** A cell's verdicts, oldest first. Tuples, as there may be tens of thousands. */
type Opinions = [
  authorId: string,
  oldValue: string,
  isOldWrong: boolean,
  newValues: string[],
  rightValue: string | null,
][];

/** All the verdicts on the cells that several people have judged, at least one of them within the scope. */
export const opinionsIn = (scope: Scope) => Prisma.sql`(
  SELECT * FROM (
    SELECT v.*, c."authorId", c."createdAt",
           min(c."authorId") OVER cell <> max(c."authorId") OVER cell AND bool_or(${writtenIn(scope)}) OVER cell AS "isCompared"
    FROM ${verdictsIn(
      scope,
      Prisma.sql`(v."columnId", v.row) IN (SELECT "columnId", row FROM "Verdict" GROUP BY 1, 2 HAVING count(*) > 1)`,
    )}
    WINDOW cell AS (PARTITION BY v."columnId", v.row)) AS repeated
  WHERE "isCompared") AS opinions`;

/** As one text, which is several times quicker to read than as many rows. */
async function readOpinions(db: Transaction, scope: Scope): Promise<Opinions[]> {
  const [{ cells }] = await db.$queryRaw<{ cells: string }[]>`
    SELECT coalesce(json_agg(cell), '[]')::text AS cells FROM (
      SELECT json_agg(json_build_array("authorId", "oldValue", "isOldWrong", "newValues", "rightValue") ORDER BY version) AS cell
      FROM ${opinionsIn(scope)} GROUP BY "columnId", row) AS cells`;
  return JSON.parse(cells);
}

/** Both of a verdict's questions ask whether a value is right for the cell. These are the answers on each value. */
function answersOn(opinions: Opinions) {
  const answers = opinions.flatMap(([validator, oldValue, isOldWrong, newValues, rightValue]) => [
    { validator, value: oldValue, isYes: !isOldWrong, isReplaced: isOldWrong && rightValue !== null },
    ...newValues.map((value) => ({ validator, value, isYes: value === rightValue, isReplaced: false })),
  ]);
  return groupBy(answers, ({ value }) => value).values();
}

/**
 * The answers that are evidence, and in how many cells each validator has some. A value is overturned if it was
 * passed as right, and since replaced by a repair that someone else validated. That last verdict settles it, and so
 * earns its author nothing.
 */
function evidenceIn(cells: readonly Opinions[]) {
  const answers: Answer<number, string>[] = [];
  const settled = new Map<number, boolean>();
  const cellCounts = new Map<string, number>();
  for (const opinions of cells) {
    const compared = new Set<string>();
    for (const given of answersOn(opinions)) {
      const last = given[given.length - 1];
      const others = given.filter(({ validator }) => validator !== last.validator);
      if (others.length === 0) continue;
      const item = answers.length;
      const isOverturned = last.isReplaced && others.some(({ isYes }) => isYes);
      if (isOverturned) settled.set(item, false);
      for (const { validator, isYes } of isOverturned ? others : given) {
        answers.push({ item, validator, isYes });
        compared.add(validator);
      }
    }
    for (const validator of compared) cellCounts.set(validator, (cellCounts.get(validator) ?? 0) + 1);
  }
  return { answers, settled, cellCounts };
}

/** Each validator's accuracy by Dawid–Skene, the least reliable first. */
export const getValidators = defineUseCase(scopeSchema, async (context, input) => {
  const { db } = context;
  const scope = await authoriseScope(context, input);
  const [opinions, counts, people, parties] = await Promise.all([
    readOpinions(db, scope),
    db.$queryRaw<{ authorId: string; verdictCount: number }[]>`
      SELECT c."authorId", count(*)::int AS "verdictCount" FROM ${verdictsIn(scope, writtenIn(scope))} GROUP BY 1`,
    db.user.findMany(),
    readSeenParties(db, scope),
  ]);
  const { answers, settled, cellCounts } = evidenceIn(opinions);
  const { validators } = consensus(answers, settled);
  return people
    .flatMap(({ id: userId, name }) => {
      const verdictCount = counts.find(({ authorId }) => authorId === userId)?.verdictCount ?? 0;
      const { accuracy = 0, agreed = 0, compared = 0 } = validators.get(userId) ?? {};
      if (verdictCount + compared === 0) return [];
      // The two answers on one cell mostly stand or fall together, so the interval counts cells.
      const judged = cellCounts.get(userId) ?? 0;
      const party = parties.find(({ face }) => face.userId === userId)?.face;
      return {
        userId,
        name,
        verdictCount,
        agreed,
        compared,
        factorId: party?.id ?? null,
        isSuspended: party?.isSuspended ?? false,
        score: scoreOf({ correct: accuracy * judged, judged }),
      };
    })
    .sort(byReliability);
});
