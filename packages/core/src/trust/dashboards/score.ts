import { quality, type Tally } from '@emend/policy';

/** Fewer verdicts than this are a handful: they are shown, and rank nobody. */
const MIN_TO_RANK = 10;

export const scoreOf = ({ correct, judged }: Tally) => ({
  correct,
  judged,
  quality: quality({ correct, judged }),
  isRanked: judged >= MIN_TO_RANK,
});

export type Score = ReturnType<typeof scoreOf>;

export const sumOf = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

export const totalScore = (tallies: readonly Tally[]): Score =>
  scoreOf({
    correct: sumOf(tallies, ({ correct }) => correct),
    judged: sumOf(tallies, ({ judged }) => judged),
  });

type Scored = { readonly name: string; readonly score: Score };

/** The least reliable first. Then, by name alone, those with a handful of verdicts, and those with none. */
export function byReliability(a: Scored, b: Scored): number {
  const placeOf = ({ score }: Scored) =>
    score.isRanked ? score.correct / score.judged : score.judged ? 2 : 3;
  return placeOf(a) - placeOf(b) || a.name.localeCompare(b.name);
}
