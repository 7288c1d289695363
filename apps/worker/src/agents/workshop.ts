import type { Rulebook } from '@emend/core/worker';
import type { Scheduler } from '@emend/engine';
import type { Briefing } from '../briefing';
import type { OpenDesk } from '../desk';

/** What a worker makes its agents from. */
export interface Workshop {
  readonly openDesk: OpenDesk;
  readonly scheduler: Scheduler;
  readonly briefing: Briefing;
  readonly rulebook: Rulebook;
}
