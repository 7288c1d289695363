import { defineUseCase, field } from '../../platform/use-case';
import { readFigures } from './read-figures';
import { authoriseScope, scopeSchema } from './scope';
import { readVisibleSources, sourceOf } from './visible-sources';

/** The figures of the program, rule or person that a factor belongs to. */
export const getSource = defineUseCase(
  scopeSchema.extend({ factorId: field.index }),
  async (context, input) => {
    const scope = await authoriseScope(context, input);
    const source = sourceOf(await readVisibleSources(context.db, scope), input.factorId);
    const { figures } = await readFigures(context.db, scope, [source]);
    return { ...source.profile, ...figures[0] };
  },
);
