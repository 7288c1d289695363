import { defineUseCase } from '../../platform/use-case';
import { hasFigures, readFigures } from './read-figures';
import { authoriseScope, scopeSchema } from './scope';
import { byReliability } from './score';
import { readSeenParties } from './seen-parties';

/** Every program, rule and person that has flagged or repaired something, the least reliable first. */
export const getReliability = defineUseCase(scopeSchema, async (context, input) => {
  const scope = await authoriseScope(context, input);
  const parties = await readSeenParties(context.db, scope);
  const { figures, overall } = await readFigures(context.db, scope, parties);
  return {
    overall,
    parties: parties
      .map(({ face }, place) => ({ ...face, ...figures[place] }))
      .filter(hasFigures)
      .sort(byReliability),
  };
});
