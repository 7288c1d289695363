import { figure } from '@emend/text/words';
import { hasPeople, type JobDefinition } from './definition';

/** With no detector to narrow them down, every cell of a job becomes a task. */
const MAX_CELLS_BY_HAND = 100_000;

/** Routing holds each cell that waits for a program in memory. */
const MAX_CELLS_SUSPECTED = 1_000_000;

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
