import { defineUseCase } from '../../platform/use-case';
import { readValidatorRecords } from '../scores/validator-records';
import { authoriseScope, scopeSchema, verdictsIn, writtenIn } from './scope';
import { byReliability, totalScore } from './score';
import { readVisibleSources } from './visible-sources';

/** Each validator's record over all columns, the least reliable first. */
export const getValidators = defineUseCase(scopeSchema, async (context, input) => {
  const { db } = context;
  const scope = await authoriseScope(context, input);
  const [records, counts, people, sources] = await Promise.all([
    readValidatorRecords(db, scope),
    db.$queryRaw<{ authorId: string; verdictCount: number }[]>`
      SELECT c."authorId", count(*)::int AS "verdictCount" FROM ${verdictsIn(scope, writtenIn(scope))} GROUP BY 1`,
    db.user.findMany(),
    readVisibleSources(db, scope),
  ]);
  return people
    .flatMap(({ id: userId, name }) => {
      const verdictCount = counts.find(({ authorId }) => authorId === userId)?.verdictCount ?? 0;
      const score = totalScore(records.filter((record) => record.userId === userId));
      if (verdictCount + score.judged === 0) return [];
      const source = sources.find(({ profile }) => profile.userId === userId)?.profile;
      return {
        userId,
        name,
        verdictCount,
        score,
        factorId: source?.id ?? null,
        isSuspended: source?.isSuspended ?? false,
      };
    })
    .sort(byReliability);
});
