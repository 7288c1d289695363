import { defineUseCase } from '../../platform/use-case';
import { hasFigures, readFigures } from './read-figures';
import { authoriseScope, scopeSchema } from './scope';
import { byReliability } from './score';
import { readVisibleSources } from './visible-sources';

/** Every program, rule and person that has flagged or repaired something, the least reliable first. */
export const getReliability = defineUseCase(scopeSchema, async (context, input) => {
  const scope = await authoriseScope(context, input);
  const sources = await readVisibleSources(context.db, scope);
  const { figures, overall } = await readFigures(context.db, scope, sources);
  return {
    overall,
    sources: sources
      .map(({ profile }, place) => ({ ...profile, ...figures[place] }))
      .filter(hasFigures)
      .sort(byReliability),
  };
});
