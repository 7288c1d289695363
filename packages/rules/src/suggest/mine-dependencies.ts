import { countCodes, sortByGroup } from '@emend/table';
import { bitsWhere } from '@emend/table/bit-set';
import { type Contingency, DependencyMiner } from '@emend/table/dependency-miner';
import { countsAsBlank } from '../check/scope';
import { groupRows } from '../groups';
import type { Candidate, SampledColumn } from './sample';

/** With more distinct values a row than this, a column determines the others only by being nearly a key. */
const MOST_VARIETY = 0.7;
/** Rows that repeat their group's usual value, where chance would not have made them. */
const LEAST_EVIDENCE = 10;
/** Pairs of columns are tried only where no single one is `enough`. */
const LEAST_STRENGTH = { single: 0.6, enough: 0.75, compound: 0.9 };
/** Cells to read in trying pairs of columns. */
const PAIR_BUDGET = 30_000_000;

interface Found {
  readonly left: readonly SampledColumn[];
  readonly right: SampledColumn;
  readonly strength: number;
}

/** The rows that are filled in all of the columns, grouped by them. */
function keyedBy(left: readonly SampledColumn[]) {
  const filled = left.map((column) => column.filled).reduce((a, b) => a.map((is, row) => is & b[row]));
  return { groups: sortByGroup(groupRows(filled, left)), left };
}

/**
 * How far the groups go from guessing the commonest value (0) to determining the column (1). A group's first
 * row agrees with itself whatever it holds, so it is not counted: that is what discounts near-keys. Errors
 * scatter, so a rival value that recurs is a sign of a real exception, and counts against it twice.
 */
function strengthOf({ groupCount, sizes, starts, codes, counts }: Contingency, codeCount: number): number {
  const overall = new Uint32Array(codeCount);
  let [tested, agreeing, seen, commonest, witnesses] = [0, 0, 0, 0, 0];
  for (let group = 0; group < groupCount; group++) {
    let top = 0;
    let rival = 1;
    for (let at = starts[group]; at < starts[group + 1]; at++) {
      rival = Math.max(rival, Math.min(top, counts[at]));
      top = Math.max(top, counts[at]);
      overall[codes[at]] += counts[at];
      commonest = Math.max(commonest, overall[codes[at]]);
    }
    seen += sizes[group];
    if (sizes[group] < 2) continue;
    tested += sizes[group] - 1;
    agreeing += top - rival;
    witnesses++;
  }
  const byChance = (tested * commonest) / seen;
  if (witnesses < 3 || !(agreeing - byChance >= LEAST_EVIDENCE)) return 0;
  return (agreeing - byChance) / (tested - byChance);
}

/** Measures how strongly some left sides determine the column. Of many, it leaves out the least likely. */
function measurerOf(right: SampledColumn) {
  const { codes, values } = right;
  const blanks = bitsWhere(values.length, (code) => countsAsBlank(right, values[code]));
  const miner = new DependencyMiner({ codes, counts: countCodes(right), blanks });
  return (candidates: readonly ReturnType<typeof keyedBy>[]): Found[] =>
    miner.mine(
      candidates.filter(({ left }) => !left.includes(right)),
      (counts, { left }) => ({ left, right, strength: strengthOf(counts, values.length) }),
    );
}

/** The chance that two rows hold the same value. */
const collisionRate = ({ tally, filledCount }: SampledColumn): number =>
  tally.reduce((sum, { count }) => sum + count * (count - 1), 0) / (filledCount * (filledCount - 1));

/** Two columns are a key if far fewer rows collide in them than would if they were independent. */
function isCompoundKey(pair: readonly SampledColumn[], repeats: Uint32Array): boolean {
  const rows = Math.min(...pair.map(({ filledCount }) => filledCount));
  const expected = ((rows * (rows - 1)) / 2) * collisionRate(pair[0]) * collisionRate(pair[1]);
  const collisions = repeats.reduce((sum, size) => sum + (size * (size - 1)) / 2, 0);
  const isFilled = rows >= 0.98 * pair[0].filled.length;
  return isFilled && expected >= 20 && collisions <= 0.05 * expected && collisions <= 0.02 * rows;
}

/** Among this many values, the pairs that would be equal if each character were drawn on its own. */
function chanceCollisions(values: readonly string[]): number {
  let expected = values.length ** 2 / 2;
  for (let at = 0; at < 12; at++) {
    const counts = new Map<string, number>();
    for (const value of values) counts.set(value[at], (counts.get(value[at]) ?? 0) + 1);
    expected *= [...counts.values()].reduce((sum, count) => sum + (count / values.length) ** 2, 0);
  }
  return expected;
}

/** Sentences, amounts and random digits differ from row to row without being meant to. */
function isKey({ tally, filled, filledCount, variety }: SampledColumn): boolean {
  if (variety < 0.98 || tally.length < 0.98 * filled.length) return false;
  const values = tally.map(({ value }) => value);
  if (values.filter((value) => /\s|^-?\d+[.,]\d+$/.test(value)).length >= 0.1 * values.length) return false;
  const collisions = filledCount - values.length;
  const ratio = collisions / chanceCollisions(values);
  return collisions < 3 || ratio < 1 / 3 || ratio > 3;
}

function tryPairs(lefts: readonly SampledColumn[], rights: readonly SampledColumn[], singles: Strengths) {
  const pairs = lefts
    .flatMap((a, at) => lefts.slice(at + 1).map((b) => [a, b]))
    .filter(([a, b]) => singles(a, b) < LEAST_STRENGTH.compound && singles(b, a) < LEAST_STRENGTH.compound);
  const [found, keys]: [Found[], SampledColumn[][]] = [[], []];
  const measurers = rights.map(measurerOf);
  let budget = PAIR_BUDGET;
  for (const left of pairs) {
    const keyed = keyedBy(left);
    const repeats = keyed.groups.counts.filter((size) => size > 1);
    const repeated = repeats.reduce((sum, size) => sum + size, 0);
    if (isCompoundKey(left, repeats)) keys.push(left);
    const rowCount = left[0].filled.length;
    // Rows that agree in two columns only a few at a time are more likely copies of one record than a rule.
    const isCoarse = repeated >= 0.3 * rowCount && repeated >= 10 * repeats.length;
    const tried = isCoarse ? measurers.flatMap((measure) => measure([keyed])) : [];
    found.push(...tried.filter(({ strength }) => strength >= LEAST_STRENGTH.compound));
    budget -= 5 * rowCount + repeated * tried.length;
    if (budget < 0) break;
  }
  return { found, keys };
}

type Strengths = (left: SampledColumn, right: SampledColumn) => number;

/**
 * One determinant for each column. Of those nearly as strong as the best, the coarsest implies the others,
 * and among columns that determine each other the first in the table is usually the identifier.
 */
function bestOf(found: readonly Found[], singles: Strengths): Found[] {
  const top = Math.max(...found.map(({ strength }) => strength));
  const close = found.filter(({ strength }) => strength >= top - 0.05);
  const implies = (a: Found, b: Found) =>
    a.left.every((coarse) => b.left.some((fine) => fine === coarse || singles(fine, coarse) >= 0.9));
  const coarsest = close.find((one) => !close.some((other) => implies(other, one) && !implies(one, other)));
  return coarsest ? [coarsest] : close.slice(0, 1);
}

/** Keys and approximate functional dependencies, with one or two columns on the left. */
export function mineDependencies(columns: readonly SampledColumn[]): Candidate[] {
  const varied = columns.filter(({ tally }) => tally.length > 1);
  const lefts = varied.filter(({ variety }) => variety <= MOST_VARIETY);
  const candidates = lefts.map((left) => keyedBy([left]));
  const measured = new Map(lefts.map((right) => [right, measurerOf(right)(candidates)]));
  const strengths = new Map(
    [...measured].map(([right, all]) => [
      right,
      new Map(all.map(({ left, strength }) => [left[0], strength])),
    ]),
  );
  const singles: Strengths = (left, right) => strengths.get(right)?.get(left) ?? 0;
  const simple = [...measured.values()].flat().filter(({ strength }) => strength >= LEAST_STRENGTH.single);
  const open = lefts.filter((right) => !lefts.some((left) => singles(left, right) >= LEAST_STRENGTH.enough));
  const pairs = tryPairs(lefts, open, singles);
  const found = [...simple, ...pairs.found];
  const dependencies = lefts
    .flatMap((column) =>
      bestOf(
        found.filter(({ right }) => right === column),
        singles,
      ),
    )
    .map(({ left, right, strength }): Candidate => {
      const missingValues = [...new Set([...left, right].flatMap((column) => column.missingValues))];
      const rule = {
        kind: 'dependency' as const,
        left: left.map(({ id }) => id),
        right: right.id,
        missingValues,
      };
      return { rule, merit: strength * (left.length > 1 ? 0.9 : 1) };
    });
  const keys = [...varied.filter(isKey).map((column) => [column]), ...pairs.keys.slice(0, 1)].map(
    (key): Candidate => ({
      rule: { kind: 'unique', columns: key.map(({ id }) => id) },
      merit: key.length > 1 ? 0.75 : 0.9,
    }),
  );
  return [...dependencies, ...keys];
}
