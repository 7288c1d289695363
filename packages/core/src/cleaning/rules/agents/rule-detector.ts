import { checkRule } from '@emend/rules';
import type { Flag } from '@emend/table';
import { answerByRules, type RuleAgent } from './answer-by-rules';
import type { Rulebook } from './rulebook';

/** It speaks with the surer one's words, and owes itself to both. */
const merged = (one: Flag, other: Flag): Flag => ({
  ...(other.confidence > one.confidence ? other : one),
  factors: [...one.factors, ...other.factors],
});

/** Flags the cells that break one rule, or any of several. */
export const ruleDetector = (rulebook: Rulebook): RuleAgent => ({
  detect: async (view) =>
    answerByRules(rulebook, view, (rules, source, { mayChange: isAsked }) => {
      const byColumn = new Map<number, Map<number, Flag>>();
      for (const { rule, factors } of rules) {
        const { cells, explain } = checkRule(rule, source);
        for (const [column, rows] of cells) {
          const flags = byColumn.get(column) ?? new Map<number, Flag>();
          byColumn.set(column, flags);
          for (const row of rows) {
            const violation = isAsked(row, column) && explain(row, column);
            if (!violation) continue;
            const [earlier, flag] = [flags.get(row), { row, ...violation, factors }];
            flags.set(row, earlier ? merged(earlier, flag) : flag);
          }
        }
      }
      const inOrder = (flags: Map<number, Flag>) => [...flags.values()].sort((a, b) => a.row - b.row);
      return { flags: new Map([...byColumn].map(([column, flags]) => [column, inOrder(flags)])) };
    }),
});
