import { figure } from '@emend/text/words';
import { Refusal } from '../../platform/refusal';
import { hasPeople, type JobDefinition } from './definition';

/** With no detector to narrow them down, every cell of a job becomes a task. */
const MAX_CELLS_BY_HAND = 100_000;

/** Routing holds each suspect cell in memory. */
export const MAX_CELLS_SUSPECTED = 1_000_000;

/** Why a job cannot have this many cells, if it cannot. */
export function tooManyCells(
  { detectors, repairers, sampling }: JobDefinition,
  cellCount: number,
): string | null {
  if (detectors.length > 0 || (sampling && repairers.length === 0)) return null;
  const isByHand = repairers.length === 0 || hasPeople(repairers);
  const limit = isByHand ? MAX_CELLS_BY_HAND : MAX_CELLS_SUSPECTED;
  if (cellCount <= limit) return null;
  return `${isByHand ? 'People' : 'Programs'} can be given at most ${figure(limit)} cells to look at one by one.`;
}

/** Given each column's flags. */
export function refuseTooManyFlags(flags: readonly { length: number }[]): void {
  const count = flags.reduce((sum, { length }) => sum + length, 0);
  if (count <= MAX_CELLS_SUSPECTED) return;
  throw new Refusal(
    'tooLarge',
    `A detector can flag at most ${figure(MAX_CELLS_SUSPECTED)} cells for one job, and these have ${figure(count)}. Give the job fewer columns or rows, or accept the large patterns in Review first.`,
  );
}
