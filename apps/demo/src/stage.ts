import type { People } from './people';
import type { Dataset } from './tables';

/** Whom and what the story's chapters work with. */
export type Stage = People & Dataset;
