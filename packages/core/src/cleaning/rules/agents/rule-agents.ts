import type { Program } from '../../factors/programs';
import type { RuleAgent } from './answer-by-rules';
import { dependencyRepairer } from './dependency-repairer';
import { lookupRepairer } from './lookup-repairer';
import { ruleDetector } from './rule-detector';
import type { Rulebook } from './rulebook';

/** These are here and not in the worker because a job's plan asks them too, which makes its forecast exact. */
export const RULE_AGENTS: Record<string, (rulebook: Rulebook) => RuleAgent> = {
  rules: ruleDetector,
  dependencies: dependencyRepairer,
  lookup: lookupRepairer,
};

export const goesByRules = (program: Program): boolean =>
  Object.hasOwn(RULE_AGENTS, (program.actsAs ?? program).id);
