import { type Column, type Table, valueAt } from '@emend/table';
import { plainNumber } from '@emend/text';

/** Arithmetic that holds in most rows. */
export interface Equation {
  readonly operator: '+' | '×';
  /** The two operands, then the result. */
  readonly columns: readonly number[];
  /** For each, the decimals that its values are written with, or −1 if that varies. */
  readonly decimals: readonly number[];
}

const SAMPLE_ROWS = 200;
const MAX_ZEROS_PASSED = 200;
/** Keeps the search, which is cubic, quick on a wide table. */
const MAX_NUMERIC_COLUMNS = 24;
/** Most triples of columns are ruled out after this many rows. */
const FIRST_LOOK = 10;
const MIN_SHARE = 0.75;
/** Fewer different sums than this can come out right by chance. */
const MIN_DIFFERENT = 12;
const MAX_DECIMALS = 10;

const decimalsOf = (text: string) => (text.includes('.') ? text.length - text.indexOf('.') - 1 : 0);

/** To within the rounding of the result. `texts` are in the order of an equation's columns. */
export function balances(operator: Equation['operator'], texts: readonly string[]): boolean {
  const [a, b, result] = texts.map(plainNumber);
  const slack = 0.5 * 10 ** -decimalsOf(texts[2]) + 1e-12 * Math.abs(result);
  return Math.abs((operator === '+' ? a + b : a * b) - result) <= slack;
}

/** What the term at `place` must be for the other two to be right, if it can be written as its column's values are. */
export function solve(
  { operator, decimals }: Equation,
  texts: readonly string[],
  place: number,
): string | undefined {
  const [a, b, result] = texts.map(plainNumber);
  const other = place === 0 ? b : a;
  const exact =
    place === 2 ? (operator === '+' ? a + b : a * b) : operator === '+' ? result - other : result / other;
  if (!Number.isFinite(exact)) return undefined;
  const text =
    decimals[place] < 0 ? String(Number(exact.toFixed(MAX_DECIMALS))) : exact.toFixed(decimals[place]);
  return balances(operator, texts.with(place, text)) ? text : undefined;
}

function holds(operator: Equation['operator'], samples: readonly (readonly string[])[]): boolean {
  const right = new Set<string>();
  const neutral = operator === '+' ? 0 : 1;
  const felt = [0, 0];
  let [tried, hits] = [0, 0];
  for (let row = 0; row < samples[0].length; row++) {
    const texts = samples.map((sample) => sample[row]);
    const numbers = texts.map(plainNumber);
    if (numbers.some(Number.isNaN) || numbers[2] === 0) continue;
    tried++;
    if (balances(operator, texts)) {
      hits++;
      right.add(texts.join());
      for (const place of [0, 1]) if (numbers[place] !== neutral) felt[place]++;
    }
    if (tried % FIRST_LOOK === 0 && 3 * hits < tried) return false;
  }
  // Adding nothing or multiplying by one would make an equation of any two equal columns.
  return right.size >= MIN_DIFFERENT && hits >= MIN_SHARE * tried && Math.min(...felt) >= MIN_DIFFERENT;
}

function usualDecimals(sample: readonly string[]): number {
  const counts = sample.map(decimalsOf);
  const median = counts.toSorted((a, b) => a - b)[counts.length >> 1];
  // A column that pads with zeros has a fixed number of decimals. One that never does writes numbers as short as it can.
  const isPadded = sample.some((text) => decimalsOf(text) === median && text.endsWith('0'));
  return median === 0 || isPadded ? Math.min(median, MAX_DECIMALS) : -1;
}

/** At even steps, but past zeros: in a column of costs that are mostly nothing, they would hide the sums. */
function rowsToSample(column: Column, rowCount: number): number[] {
  const rows: number[] = [];
  const step = Math.max(1, rowCount / SAMPLE_ROWS);
  for (let place = 0; place * step < rowCount; place++) {
    let row = Math.floor(place * step);
    const last = Math.min(rowCount, Math.floor((place + 1) * step), row + MAX_ZEROS_PASSED) - 1;
    while (row < last && plainNumber(valueAt(column, row)) === 0) row++;
    rows.push(row);
  }
  return rows;
}

/** The first sum or product of three numeric columns that `column` takes part in. */
export function findEquation({ columns, rowCount }: Table, column: number): Equation | undefined {
  const rows = rowsToSample(columns[column], rowCount);
  const size = rows.length;
  const sampleOf = (other: number) => rows.map((row) => valueAt(columns[other], row));
  const isNumeric = (sample: readonly string[]) =>
    2 * sample.filter((text) => !Number.isNaN(plainNumber(text))).length > size;
  if (!isNumeric(sampleOf(column))) return undefined;
  const samples = columns.map((_, other) => sampleOf(other));
  const others = [...columns.keys()]
    .filter((other) => other !== column && isNumeric(samples[other]))
    .slice(0, MAX_NUMERIC_COLUMNS);
  for (const first of others) {
    for (const second of others) {
      if (first === second) continue;
      const orders = [
        [Math.min(column, first), Math.max(column, first), second],
        ...(first < second ? [[first, second, column]] : []),
      ];
      for (const order of orders) {
        const terms = order.map((term) => samples[term]);
        const operator = (['+', '×'] as const).find((candidate) => holds(candidate, terms));
        if (operator) return { operator, columns: order, decimals: terms.map(usualDecimals) };
      }
    }
  }
  return undefined;
}
