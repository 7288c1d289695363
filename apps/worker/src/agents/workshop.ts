import type { Rulebook } from '@emend/core/worker';
import type { Scheduler } from '@emend/engine';
import type { Briefing } from '../briefing';
import type { OpenCleaner } from '../cleaners';

/** What a worker makes its agents from. */
export interface Workshop {
  readonly openCleaner: OpenCleaner;
  readonly scheduler: Scheduler;
  readonly briefing: Briefing;
  readonly rulebook: Rulebook;
}
