import { type Random, seededRandom, type Table } from '@emend/table';
import { type PairAnswer, pairKey, type RowPair, settle } from './answers';
import { cluster, type Decision } from './clusters';
import { Heap } from './heap';
import { matchProbabilities } from './match-model';
import { gradeAt, likenessOf, MISSING } from './pairs';
import { pairOfRows, rowsOfPair, type Survey } from './survey';

interface Question {
  readonly pair: number;
  readonly worth: number;
}

/** The best questions that are looked at closely, beyond those asked for. */
const SHORTLIST = 300;
/** How much of a question's worth the seed may take away. */
const JITTER = 0.2;
/** What is left of it when an answer about other rows already keeps the two clusters apart. */
const ALL_BUT_SETTLED = 0.01;
/** Pairs that compare within this distance of each other teach much the same, and a repeat keeps only a share. */
const SAME_LESSON = 0.2;
const REPEAT_SHARE = 0.2;

/** The root mean square difference between how two pairs compare, by the columns' weights. */
function distance({ pairs, weights }: Survey, a: number, b: number): number {
  const level = (grade: number) => (grade === MISSING ? 0.5 : likenessOf(grade));
  let [sum, total] = [0, 0];
  weights.forEach((weight, column) => {
    sum += weight * (level(gradeAt(pairs, a, column)) - level(gradeAt(pairs, b, column))) ** 2;
    total += weight;
  });
  return Math.sqrt(sum / total);
}

/** Those in most doubt, and that settle most pairs, first. */
function* byWorth(decisions: readonly Decision[], random: Random): Iterable<Question> {
  const heap = new Heap<number>();
  for (const { pair, probability, stake } of decisions) {
    heap.push(pair, probability * (1 - probability) * Math.sqrt(stake) * (1 - JITTER * random()));
  }
  while (heap.topPriority >= 0) yield { worth: heap.topPriority, pair: heap.pop() };
}

/** Asks about the clustering's decisions, and prefers pairs that compare unlike those asked about so far. */
export function choosePairs(
  table: Table,
  input: { survey: Survey; answers: readonly PairAnswer[]; count: number; seed: number },
): RowPair[] {
  const { survey, answers, count, seed } = input;
  const { groups: known, standing } = settle(answers, table.rowCount);
  const { groups } = settle(answers, table.rowCount);
  const probabilities = matchProbabilities(survey, standing);
  const decisions = cluster(survey, probabilities, groups);

  const asked = new Set(answers.map(({ rows }) => pairKey(rows)));
  let open: { pair: number; rows: RowPair; worth: number; novelty: number }[] = [];
  for (const { pair, worth } of byWorth(decisions, seededRandom(seed, 'pairs', answers.length))) {
    const rows = rowsOfPair(survey, pair);
    if (asked.has(pairKey(rows)) || known.areTogether(...rows) || known.areApart(...rows)) continue;
    open.push({ pair, rows, worth: worth * (groups.areApart(...rows) ? ALL_BUT_SETTLED : 1), novelty: 1 });
    if (open.length >= SHORTLIST + 2 * count) break;
  }

  const discountLike = (pair: number) => {
    for (const each of open) {
      each.novelty = Math.min(each.novelty, REPEAT_SHARE + distance(survey, each.pair, pair) / SAME_LESSON);
    }
  };
  answers
    .map(({ rows }) => pairOfRows(survey, rows))
    .filter((pair) => pair >= 0)
    .forEach(discountLike);
  const chosen: RowPair[] = [];
  while (chosen.length < count && open.length > 0) {
    const best = open.reduce((a, b) => (b.worth * b.novelty > a.worth * a.novelty ? b : a));
    chosen.push(best.rows);
    discountLike(best.pair);
    // So that no answer within the batch can follow from the others.
    open = open.filter(
      ({ rows }) => !rows.some((row) => best.rows.some((taken) => known.areTogether(row, taken))),
    );
  }
  return chosen;
}
