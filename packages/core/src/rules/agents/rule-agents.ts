import type { RuleAgent } from './answer-by-rules';
import { dependencyRepairer } from './dependency-repairer';
import { lookupRepairer } from './lookup-repairer';
import { ruleDetector } from './rule-detector';
import type { Rulebook } from './rulebook';

/**
 * By a program's id, up to any colon. These are here and not in the worker because a job's plan asks them too,
 * which makes its forecast exact.
 */
export const RULE_AGENTS: Record<string, (rulebook: Rulebook) => RuleAgent> = {
  rule: ruleDetector,
  rules: ruleDetector,
  dependencies: dependencyRepairer,
  lookup: lookupRepairer,
};

export const familyOf = (programId: string): string => programId.split(':')[0];

export const goesByRules = (programId: string): boolean => Object.hasOwn(RULE_AGENTS, familyOf(programId));
