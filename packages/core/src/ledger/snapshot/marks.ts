import type { CellState } from '../replay';

// A cell's marks are a bit for each thing that a pass over a whole column asks of its state.

/** The ledger speaks of it. */
export const DECIDED = 1;
/** Its value is not its base. */
export const CHANGED = 2;
/** People last said that its value is right. */
export const RIGHT = 4;
/** It has an open flag, or people last said that its value is wrong. */
export const FLAGGED = 8;
/** It has an open proposal of a job's. */
export const PROPOSED = 16;
/** Some value has been turned down for it. */
export const REJECTS = 32;
export const VOUCHED = 64;

export const marksOf = (state: CellState, base: string): number =>
  DECIDED |
  (state.value !== base ? CHANGED : 0) |
  (state.verdict === 'right' ? RIGHT : 0) |
  (state.verdict === 'wrong' || state.flags.length > 0 ? FLAGGED : 0) |
  (state.proposals.length > 0 ? PROPOSED : 0) |
  (state.rejected.length > 0 ? REJECTS : 0) |
  (state.vouch ? VOUCHED : 0);
