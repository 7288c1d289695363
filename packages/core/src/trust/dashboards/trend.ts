import type { Tally } from '@emend/policy';
import { type Score, totalScore } from './score';

export interface Stretch {
  readonly from: string;
  readonly to: string;
}

const SLICE_COUNT = 12;

/** Equal slices of time, of which the first holds `first` and the last `last`. */
export function slicesOf(first: Date, last: Date): Stretch[] {
  const stepMs = Math.ceil((last.getTime() - first.getTime() + 1) / SLICE_COUNT);
  const startOf = (slice: number) => new Date(first.getTime() + slice * stepMs).toISOString();
  return Array.from({ length: SLICE_COUNT }, (_, at) => ({ from: startOf(at), to: startOf(at + 1) }));
}

/** Joins slices until each point has more than a handful of verdicts, as a line through fewer shows only noise. */
export function trendOf(slices: readonly Stretch[], tallies: readonly (Tally & { slice: number })[]) {
  const points: (Stretch & { score: Score })[] = [];
  const join = (later: (typeof points)[number]) => {
    const earlier = points.pop() as typeof later;
    points.push({ from: earlier.from, to: later.to, score: totalScore([earlier.score, later.score]) });
  };
  const isShort = () => points.at(-1)?.score.isRanked === false;
  for (const tally of tallies.toSorted((a, b) => a.slice - b.slice)) {
    const point = { ...slices[tally.slice], score: totalScore([tally]) };
    if (isShort()) join(point);
    else points.push(point);
  }
  if (isShort() && points.length > 1) join(points.pop() as (typeof points)[number]);
  return points;
}
