import { defineUseCase, field } from '../../platform/use-case';
import { readFigures } from './read-figures';
import { authoriseScope, scopeSchema } from './scope';
import { partyOf, readSeenParties } from './seen-parties';

/** The figures of the program, rule or person that a factor belongs to. */
export const getParty = defineUseCase(
  scopeSchema.extend({ factorId: field.index }),
  async (context, input) => {
    const scope = await authoriseScope(context, input);
    const party = partyOf(await readSeenParties(context.db, scope), input.factorId);
    const { figures } = await readFigures(context.db, scope, [party]);
    return { ...party.face, ...figures[0] };
  },
);
