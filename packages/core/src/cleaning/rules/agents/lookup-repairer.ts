import { repairLookup } from '@emend/rules';
import { groupBy, type Proposal } from '@emend/table';
import { answerByRules, type RuleAgent } from './answer-by-rules';
import type { Rulebook } from './rulebook';

/** One proposal for each cell, owed to all its rules. Where look-ups want different values, there is none. */
function agreed(proposals: readonly Proposal[]): Proposal[] {
  return [...groupBy(proposals, ({ row }) => row).values()]
    .filter((alike) => alike.every(({ after }) => after === alike[0].after))
    .map((alike) => ({ ...alike[0], factors: [...new Set(alike.flatMap(({ factors }) => factors))] }))
    .sort((a, b) => a.row - b.row);
}

export const lookupRepairer = (rulebook: Rulebook): RuleAgent => ({
  repair: async (view) =>
    answerByRules(rulebook, view, (rules, source, scope) => {
      const made = rules.flatMap(({ rule, factors }) =>
        rule.kind === 'lookup' ? [repairLookup({ rule, factors }, source, scope)] : [],
      );
      const inColumn = (id: number) => agreed(made.flatMap((proposals) => proposals.get(id) ?? []));
      return { proposals: new Map(rulebook.table.columns.map(({ id }) => [id, inColumn(id)])) };
    }),
});
