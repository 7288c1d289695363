import { type Coded, type Groups, joinRows, sortByGroup } from '../groups';
import type { Comparator } from '../rule';
import { RuleError } from '../rule-error';
import { HOLDS } from './comparison';

/** A predicate between a row (`ours`) and another (`theirs`), on codes that sort as the values do. */
export interface Ranked {
  readonly ours: Coded;
  readonly operator: Comparator;
  readonly theirs: Coded;
}

/** The one form that a sweep knows: `ours[row] < theirs[partner]`, both below `count`. */
interface Below {
  readonly ours: Int32Array;
  readonly theirs: Int32Array;
  readonly count: number;
}

/** About a second's work. Counted rather than timed, so that a rule runs or fails alike on every machine. */
const MOST_PAIRS = 50_000_000;

/** The predicate holds if any of these does. Rows outside the mask get -1. */
function asBelow({ ours, operator, theirs }: Ranked, mask: Uint8Array): Below[] {
  if (operator === 'notEqual') {
    return (['less', 'greater'] as const).flatMap((way) => asBelow({ ours, operator: way, theirs }, mask));
  }
  const top = ours.values.length;
  const isReversed = operator === 'greater' || operator === 'atLeast';
  const shifted = ({ codes }: Coded, slack: number) => {
    const ranks = new Int32Array(mask.length);
    for (let row = 0; row < mask.length; row++) {
      ranks[row] = mask[row] ? (isReversed ? top - codes[row] : codes[row]) + slack : -1;
    }
    return ranks;
  };
  const slack = Number(operator === 'atMost' || operator === 'atLeast');
  return [{ ours: shifted(ours, 0), theirs: shifted(theirs, slack), count: top + 2 }];
}

/**
 * Visits rows in falling order of x, having first admitted every partner that is above them in x. Only a
 * group's highest in y can matter, or its second highest when the highest is the row itself.
 */
function sweep([ourGroups, theirGroups]: Groups[], x: Below, y: Below, partners: Int32Array): void {
  const askers = sortByGroup({ of: x.ours, count: x.count }).rows;
  const offers = sortByGroup({ of: x.theirs, count: x.count }).rows;
  const best = new Int32Array(theirGroups.count).fill(-1);
  const second = new Int32Array(theirGroups.count).fill(-1);
  let next = offers.length - 1;
  for (let at = askers.length - 1; at >= 0; at--) {
    const row = askers[at];
    for (; next >= 0 && x.theirs[offers[next]] > x.ours[row]; next--) {
      const offer = offers[next];
      const group = theirGroups.of[offer];
      if (best[group] < 0 || y.theirs[offer] > y.theirs[best[group]]) {
        second[group] = best[group];
        best[group] = offer;
      } else if (second[group] < 0 || y.theirs[offer] > y.theirs[second[group]]) second[group] = offer;
    }
    const group = ourGroups.of[row];
    const partner = best[group] === row ? second[group] : best[group];
    if (partner >= 0 && y.ours[row] < y.theirs[partner]) partners[row] = partner;
  }
}

/** Keeps a row's partner only if some row of its group meets all the predicates. */
function confirm([ourGroups, theirGroups]: Groups[], predicates: Ranked[], partners: Int32Array): void {
  const { rows, starts } = sortByGroup(theirGroups);
  const tests = predicates.map(({ ours, operator, theirs }) => {
    const holds = HOLDS[operator];
    return (row: number, other: number) => holds(ours.codes[row], theirs.codes[other]);
  });
  const meetsAll = (row: number, other: number) => row !== other && tests.every((test) => test(row, other));
  let pairs = 0;
  for (let row = 0; row < partners.length; row++) {
    if (partners[row] < 0 || meetsAll(row, partners[row])) continue;
    const [start, end] = [starts[ourGroups.of[row]], starts[ourGroups.of[row] + 1]];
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
 * For each row of the mask, another with which it meets every predicate, or -1. Equalities become groups,
 * and two further predicates a sweep, in linear time. Any more are tested pair by pair on what is left.
 */
export function findPartners(predicates: readonly Ranked[], mask: Uint8Array): Int32Array {
  const equalities = predicates.filter(({ operator }) => operator === 'equal');
  const others = predicates.filter(({ operator }) => operator !== 'equal');
  const groups = joinRows(
    [mask, mask],
    equalities.map(({ ours, theirs }) => [ours, theirs]),
  );
  const constant = { codes: new Int32Array(mask.length), values: { length: 1 } };
  const always: Ranked = { ours: constant, operator: 'atMost', theirs: constant };
  const [xs, ys] = [asBelow(others[0] ?? always, mask), asBelow(others[1] ?? always, mask)];
  const partners = new Int32Array(mask.length).fill(-1);
  for (const x of xs) for (const y of ys) sweep(groups, x, y, partners);
  if (others.length > 2) confirm(groups, others, partners);
  return partners;
}
