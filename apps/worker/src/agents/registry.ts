import { type References, RULE_AGENTS, type Rulebook } from '@emend/core/worker';
import type { Scheduler, Watch } from '@emend/engine';
import type { Agent } from '@emend/table';
import type { OpenCleaner } from '../cleaners';
import { duplicatesAgent } from './duplicates';
import { learningAgent } from './learning';

export interface Workshop {
  readonly openCleaner: OpenCleaner;
  readonly scheduler: Scheduler;
  readonly references: References;
  readonly rulebook: Rulebook;
}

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
