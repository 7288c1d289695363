import { RULE_AGENTS } from '@emend/core/worker';
import type { Watch } from '@emend/engine';
import type { Agent } from '@emend/table';
import { duplicatesAgent } from './duplicates';
import { learningAgent } from './learning';
import type { Workshop } from './workshop';

/** What stands behind each program that a job can name. */
export const AGENTS: Record<string, (workshop: Workshop) => Agent<Watch>> = {
  joint: (workshop) => learningAgent('joint', workshop),
  raha: (workshop) => ({ detect: learningAgent('raha-baran', workshop).detect }),
  duplicates: ({ scheduler }) => duplicatesAgent(scheduler),
  baran: (workshop) => ({ repair: learningAgent('raha-baran', workshop).repair }),
  rules: ({ rulebook }) => RULE_AGENTS.rules(rulebook),
  dependencies: ({ rulebook }) => RULE_AGENTS.dependencies(rulebook),
  lookup: ({ rulebook }) => RULE_AGENTS.lookup(rulebook),
};
