import type { Table } from '@emend/table';
import { sharedFloats, sharedWords } from '@emend/table/shared-memory';
import { inOrder, type RowPair } from './answers';
import { CLASH, gradeAt, indexOfPair, likenessOf, MISSING, mergePairs, type Pairs } from './pairs';
import type { Records } from './records';
import { BLANK } from './texts';

/** All that is known before any answer. */
export interface Survey extends Pick<Records, 'columns' | 'rows' | 'originals'> {
  /** The record of each row. */
  readonly recordOf: Uint32Array;
  readonly pairs: Pairs;
  /** For each column: how much more it says for a pair when it agrees than when it does not, in nats. */
  readonly weights: readonly number[];
  /** For each pair: the weight that could have agreed. */
  readonly totals: Float32Array;
  /**
   * The columns in which rows that are otherwise alike seldom agree. A `decisive` one agrees hardly more than by
   * chance, as a player's seasons do: then rows that look alike are probably related, and not duplicates.
   */
  readonly telling: readonly { readonly column: number; readonly isDecisive: boolean }[];
}

export const rowsOfPair = ({ rows, pairs }: Pick<Survey, 'rows' | 'pairs'>, pair: number): RowPair =>
  inOrder(rows[pairs.firsts[pair]], rows[pairs.seconds[pair]]);

/** -1 if blocking did not bring the rows together. */
export const pairOfRows = ({ recordOf, pairs }: Survey, [a, b]: RowPair): number =>
  indexOfPair(pairs, recordOf[a], recordOf[b]);

/** Rows are alike when this share of their weight agrees. */
const ALIKE = 0.6;
/** Before the table says otherwise, duplicates agree in a column this often; and that belief is worth so many pairs. */
const USUAL_AGREEMENT = 0.8;
const PRIOR_PAIRS = 5;
/** How far a column's agreement gets from chance towards certainty. */
const TELLING_LIFT = 0.3;
const DECISIVE_LIFT = 0.1;
const MIN_WEIGHT = 0.1;

const logit = (chance: number) => Math.log(chance / (1 - chance));

interface ColumnOdds {
  /** The share of rows that have a value. */
  readonly fill: number;
  /** Fellegi and Sunter's u: how often two rows that have a value have the same one. */
  readonly chance: number;
}

function oddsOf({ cells, columns, rows, textCounts }: Records, column: number): ColumnOdds {
  const counts = new Uint32Array(textCounts.length);
  let [filled, agreeing] = [0, 0];
  for (let cell = column; cell < cells.length; cell += columns.length) {
    if (cells[cell] === BLANK) continue;
    agreeing += counts[cells[cell]]++;
    filled++;
  }
  // The two rows are drawn with replacement, and smoothed, so that the chance is neither 0 nor 1.
  return { fill: filled / rows.length, chance: (2 * agreeing + filled + 1) / (filled ** 2 + 3) };
}

/** Rows that can be compared in few of the columns that most rows fill are less sure to match. */
function totalsOf(pairs: Pairs, weights: readonly number[], odds: readonly ColumnOdds[]): Float32Array {
  const ifBlank = weights.map((weight, column) => (weight * odds[column].fill) / 2);
  const totals = sharedFloats(pairs.firsts.length);
  for (let pair = 0; pair < totals.length; pair++) {
    let total = 1;
    for (let column = 0; column < pairs.width; column++) {
      total += gradeAt(pairs, pair, column) === MISSING ? ifBlank[column] : weights[column];
    }
    totals[pair] = total;
  }
  return totals;
}

/** For each column, how it compares in the pairs that are alike without it, so that it cannot vouch for itself. */
function tallyAlike(pairs: Pairs, weights: readonly number[], totals: Float32Array) {
  const tallies = weights.map(() => ({ count: 0, likeness: 0, agreeing: 0 }));
  for (let pair = 0; pair < totals.length; pair++) {
    let agreed = 0;
    for (let column = 0; column < pairs.width; column++) {
      const grade = gradeAt(pairs, pair, column);
      if (grade !== MISSING) agreed += weights[column] * likenessOf(grade);
    }
    for (let column = 0; column < pairs.width; column++) {
      const grade = gradeAt(pairs, pair, column);
      const weight = weights[column];
      if (grade === MISSING || agreed - weight * likenessOf(grade) < ALIKE * (totals[pair] - weight))
        continue;
      tallies[column].count++;
      tallies[column].likeness += likenessOf(grade);
      if (grade < CLASH) tallies[column].agreeing++;
    }
  }
  return tallies;
}

/**
 * Weighs columns as Fellegi and Sunter (1969) do, by logit m − logit u. It takes m from the pairs that look alike,
 * in one step of hard EM. Run to the end, EM would settle on any class of related rows, such as those of one town.
 */
export function surveyPairs(_: Table, input: { records: Records; stretches: readonly Pairs[] }): Survey {
  const { columns, rows, originals } = input.records;
  const pairs = mergePairs(input.stretches, columns.length);
  const odds = columns.map((_, column) => oddsOf(input.records, column));
  const weigh = (agreement: number, column: number) =>
    Math.max(MIN_WEIGHT, logit(agreement) - logit(odds[column].chance));

  const usual = columns.map((_, column) => weigh(USUAL_AGREEMENT, column));
  const tallies = tallyAlike(pairs, usual, totalsOf(pairs, usual, odds));
  const seldom = tallies.flatMap(({ count, agreeing }, column) => {
    const { chance } = odds[column];
    const lift = (agreeing / count - chance) / (1 - chance);
    // Where most rows agree by chance, to agree no more than that says little.
    const isTelling = count >= PRIOR_PAIRS && chance < 0.5 && lift < TELLING_LIFT;
    return isTelling ? { column, isDecisive: lift < DECISIVE_LIFT } : [];
  });
  const telling = seldom.some(({ isDecisive }) => isDecisive) ? seldom : [];
  const weights = tallies.map(({ count, likeness }, column) =>
    telling.some((each) => each.column === column)
      ? usual[column]
      : weigh((likeness + USUAL_AGREEMENT * PRIOR_PAIRS) / (count + PRIOR_PAIRS), column),
  );

  const recordOf = sharedWords(rows.length);
  for (let record = 0; record < rows.length; record++) recordOf[rows[record]] = record;
  return {
    columns,
    rows,
    recordOf,
    originals,
    pairs,
    weights,
    totals: totalsOf(pairs, weights, odds),
    telling,
  };
}
