import { type Answer, consensus } from '@emend/policy';
import { groupBy } from '@emend/table';
import { Prisma, type Verdict } from '../generated/client';
import { defineUseCase } from '../use-case';
import { authoriseScope, type Scope, scopeSchema, verdictsIn, writtenIn } from './scope';
import { byReliability, scoreOf } from './score';
import { readSeenParties } from './seen-parties';

type Opinion = Pick<Verdict, 'columnId' | 'row' | 'oldValue' | 'isOldWrong' | 'newValues' | 'rightValue'> & {
  readonly authorId: string;
};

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

/** Both of a verdict's questions ask whether a value is right for the cell, so that is what an item is. */
function answersIn({ columnId, row, authorId, oldValue, isOldWrong, newValues, rightValue }: Opinion) {
  return [...new Set([oldValue, ...newValues])].map((value) => ({
    item: `${columnId}/${row}/${value}`,
    cell: `${columnId}/${row}`,
    validator: authorId,
    isYes: value === rightValue || (value === oldValue && !isOldWrong),
    isReplaced: value === oldValue && isOldWrong && rightValue !== null,
  }));
}

/**
 * The answers that are evidence, oldest first, and the values that have been overturned: passed as right, and
 * since replaced by a repair that someone else validated. That last verdict settles it, and so earns its author nothing.
 */
function evidenceIn(opinions: readonly Opinion[]) {
  const settled = new Map<string, boolean>();
  const answers: (Answer<string, string> & { cell: string })[] = [];
  for (const [item, given] of groupBy(opinions.flatMap(answersIn), ({ item }) => item)) {
    const last = given[given.length - 1];
    const others = given.filter(({ validator }) => validator !== last.validator);
    const isOverturned = last.isReplaced && others.some(({ isYes }) => isYes);
    if (isOverturned) settled.set(item, false);
    if (others.length > 0) answers.push(...(isOverturned ? others : given));
  }
  return { answers, settled };
}

/** Each validator's accuracy by Dawid–Skene, the least reliable first. */
export const getValidators = defineUseCase(scopeSchema, async (context, input) => {
  const { db } = context;
  const scope = await authoriseScope(context, input);
  const [opinions, counts, people, parties] = await Promise.all([
    db.$queryRaw<Opinion[]>`
      SELECT "columnId", row, "authorId", "oldValue", "isOldWrong", "newValues", "rightValue"
      FROM ${opinionsIn(scope)} ORDER BY version`,
    db.$queryRaw<{ authorId: string; verdictCount: number }[]>`
      SELECT c."authorId", count(*)::int AS "verdictCount" FROM ${verdictsIn(scope, writtenIn(scope))} GROUP BY 1`,
    db.user.findMany(),
    readSeenParties(db, scope),
  ]);
  const { answers, settled } = evidenceIn(opinions);
  const { validators } = consensus(answers, settled);
  const answersOf = groupBy(answers, ({ validator }) => validator);
  return people
    .flatMap(({ id: userId, name }) => {
      const verdictCount = counts.find(({ authorId }) => authorId === userId)?.verdictCount ?? 0;
      const { accuracy = 0, agreed = 0, compared = 0 } = validators.get(userId) ?? {};
      if (verdictCount + compared === 0) return [];
      // The two answers on one cell mostly stand or fall together, so the interval counts cells.
      const judged = new Set(answersOf.get(userId)?.map(({ cell }) => cell)).size;
      const party = parties.find(({ face }) => face.userId === userId)?.face;
      return {
        ...{ userId, name, verdictCount, agreed, compared },
        factorId: party?.id ?? null,
        isSuspended: party?.isSuspended ?? false,
        score: scoreOf({ correct: accuracy * judged, judged }),
      };
    })
    .sort(byReliability);
});
