import { type Groups, sortByGroup } from '@emend/table';
import { type Coded, gathered } from '../groups';
import type { Comparator } from '../rule';
import { RuleError } from '../rule-error';
import { HOLDS } from './comparison';
import { numberRanks } from './ranks';

/** A column whose codes stand for numbers that compare as its values do. */
export interface Measured extends Coded {
  readonly values: Float64Array;
}

/** The rows as the first or the second of a pair, in rising order of x, so that a sweep reads memory in order. */
export interface Side {
  /** By the equalities. Only rows of one group can pair. */
  readonly groups: Groups;
  /** Its column in each other predicate. The first two are x and y. */
  readonly columns: readonly Measured[];
  readonly rows: Uint32Array;
  readonly group: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
}

/** A few seconds' work. Counted rather than timed, so that a rule runs or fails alike on every machine. */
const MOST_PAIRS = 20_000_000;

function numbersAt(rows: Uint32Array, column?: Measured): Float64Array {
  const numbers = new Float64Array(rows.length);
  if (!column) return numbers;
  const { values, codes } = column;
  // Two passes, since a processor can overlap look-ups that do not wait on one another.
  for (let at = 0; at < rows.length; at++) numbers[at] = codes[rows[at]];
  for (let at = 0; at < rows.length; at++) numbers[at] = values[numbers[at] | 0];
  return numbers;
}

export function sideOf(groups: Groups, columns: readonly Measured[]): Side {
  const [xs, ys]: readonly (Measured | undefined)[] = columns;
  const ranks = numberRanks(xs?.values ?? new Float64Array(1));
  const rankAt = xs ? gathered(ranks, xs.codes) : new Int32Array(groups.of.length);
  for (let row = 0; row < rankAt.length; row++) if (groups.of[row] < 0) rankAt[row] = -1;
  const { rows } = sortByGroup({ of: rankAt, count: ranks.length });
  return {
    groups,
    columns,
    rows,
    group: gathered(groups.of, rows),
    x: numbersAt(rows, xs),
    y: numbersAt(rows, ys),
  };
}

/** Holds if `sign` times theirs is above `sign` times ours, or equal to it unless `isStrict`. */
interface Direction {
  readonly sign: number;
  readonly isStrict: boolean;
}

/** A predicate holds if any of its directions does. One that is absent compares 0 with 0, and always holds. */
function directionsOf(operator: Comparator = 'atMost'): Direction[] {
  if (operator === 'notEqual') return [...directionsOf('less'), ...directionsOf('greater')];
  const sign = operator === 'less' || operator === 'atMost' ? 1 : -1;
  return [{ sign, isStrict: operator === 'less' || operator === 'greater' }];
}

const holds = ({ sign, isStrict }: Direction, ours: number, theirs: number): boolean =>
  isStrict ? sign * ours < sign * theirs : sign * ours <= sign * theirs;

/**
 * Visits our rows in the order in which more and more of theirs qualify in x. Of those, only a group's
 * furthest in y can matter, or its second furthest when the furthest is the row itself.
 */
function sweep(ours: Side, theirs: Side, [inX, inY]: Direction[], partners: Int32Array): void {
  const best = new Int32Array(theirs.groups.count).fill(-1);
  const second = new Int32Array(theirs.groups.count).fill(-1);
  const beats = (at: number, held: number) => held < 0 || inY.sign * theirs.y[at] > inY.sign * theirs.y[held];
  const { length } = ours.rows;
  const start = inX.sign > 0 ? length - 1 : 0;
  for (let at = start, next = start; at >= 0 && at < length; at -= inX.sign) {
    for (; next >= 0 && next < length && holds(inX, ours.x[at], theirs.x[next]); next -= inX.sign) {
      const group = theirs.group[next];
      if (beats(next, best[group])) {
        second[group] = best[group];
        best[group] = next;
      } else if (beats(next, second[group])) second[group] = next;
    }
    const group = ours.group[at];
    const found =
      best[group] >= 0 && theirs.rows[best[group]] === ours.rows[at] ? second[group] : best[group];
    if (found >= 0 && holds(inY, ours.y[at], theirs.y[found])) partners[ours.rows[at]] = theirs.rows[found];
  }
}

/** Keeps a row's partner only if some row of its group meets all the predicates. */
function confirm(ours: Side, theirs: Side, operators: readonly Comparator[], partners: Int32Array): void {
  const { rows, starts, counts } = sortByGroup(theirs.groups);
  const tests = operators.map((operator, index) => {
    const [left, right, test] = [ours.columns[index], theirs.columns[index], HOLDS[operator]];
    return (row: number, other: number) =>
      test(left.values[left.codes[row]], right.values[right.codes[other]]);
  });
  const meetsAll = (row: number, other: number) => row !== other && tests.every((test) => test(row, other));
  let pairs = 0;
  for (let row = 0; row < partners.length; row++) {
    if (partners[row] < 0 || meetsAll(row, partners[row])) continue;
    const start = starts[ours.groups.of[row]];
    const end = start + counts[ours.groups.of[row]];
    let at = start;
    while (at < end && !meetsAll(row, rows[at])) at++;
    partners[row] = at < end ? rows[at] : -1;
    pairs += at - start;
    if (pairs > MOST_PAIRS) {
      throw new RuleError(
        'This rule would compare too many pairs of rows. Add a column in which the two rows are the same, narrow it with a condition, or keep to two other comparisons.',
      );
    }
  }
}

/**
 * For each of our rows, another in its group with which it meets every predicate, or -1. Two predicates
 * take a sweep, in linear time. Any more are tested pair by pair, on the rows that the sweep leaves.
 */
export function findPartners(ours: Side, theirs: Side, operators: readonly Comparator[]): Int32Array {
  const partners = new Int32Array(ours.groups.of.length).fill(-1);
  for (const inX of directionsOf(operators[0])) {
    for (const inY of directionsOf(operators[1])) sweep(ours, theirs, [inX, inY], partners);
  }
  if (operators.length > 2) confirm(ours, theirs, operators, partners);
  return partners;
}
