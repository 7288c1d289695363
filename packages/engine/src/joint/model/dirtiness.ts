import { clip } from '../../scales';

/**
 * How many plain errors and typos a column shows before any label, in logs against a usual rate. Twenty labels say
 * little about one column's error rate, but where the obvious errors are many, the doubtful cells are likelier wrong too.
 */
export interface Dirtiness {
  readonly errors: number;
  readonly typos: number;
}

export const USUAL_DIRTINESS: Dirtiness = { errors: 0, typos: 0 };

const USUAL_RATE = 0.01;
const MAX_LOG_RATIO = 2.5;

export function dirtinessOf(errorCount: number, typoCount: number, cellCount: number): Dirtiness {
  const scale = (count: number) => clip(Math.log((count + 1) / (USUAL_RATE * cellCount + 1)), MAX_LOG_RATIO);
  return { errors: scale(errorCount), typos: scale(typoCount) };
}
