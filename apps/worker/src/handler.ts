import type { Run } from '@emend/core/worker';
import type { Watch } from '@emend/engine';

/** Does a claimed run's work and publishes its result. */
export type Handler = (run: Run, watch: Required<Watch>) => Promise<void>;
