import { repairDependencies } from '@emend/rules';
import { answerByRules, type RuleAgent } from './answer-by-rules';
import type { Rulebook } from './rulebook';

/** The paper's R₁. */
export const dependencyRepairer = (rulebook: Rulebook): RuleAgent => ({
  repair: async (view) =>
    answerByRules(rulebook, view, (rules, source, scope) => {
      const dependencies = rules.flatMap(({ rule, factors }) =>
        rule.kind === 'dependency' ? { rule, factors } : [],
      );
      return { proposals: repairDependencies(dependencies, source, scope) };
    }),
});
