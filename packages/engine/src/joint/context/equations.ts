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
/** The nearest, on either side. This keeps the search, which is cubic, quick on a wide table. */
const MAX_NUMERIC_COLUMNS = 24;
/** Most triples of columns are ruled out after this many rows. */
const FIRST_LOOK = 10;
const MIN_SHARE = 0.75;
/** Fewer different sums than this can come out right by chance. */
const MIN_DIFFERENT = 12;
const MAX_DECIMALS = 10;

const decimalsOf = (text: string) => (text.includes('.') ? text.length - text.indexOf('.') - 1 : 0);

const roundingOf = (text: string) => 0.5 * 10 ** -decimalsOf(text);

const isWithin = (rounding: number, operator: Equation['operator'], a: number, b: number, result: number) =>
  Math.abs((operator === '+' ? a + b : a * b) - result) <= rounding + 1e-12 * Math.abs(result);

/** To within the rounding of the result. `texts` are in the order of an equation's columns. */
export function balances(operator: Equation['operator'], texts: readonly string[]): boolean {
  const [a, b, result] = texts.map(plainNumber);
  return isWithin(roundingOf(texts[2]), operator, a, b, result);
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

/** A column in the sampled rows. */
interface Term {
  readonly column: number;
  readonly texts: readonly string[];
  readonly numbers: readonly number[];
  readonly roundings: readonly number[];
}

function holds(operator: Equation['operator'], terms: readonly Term[]): boolean {
  const [{ numbers: a }, { numbers: b }, { numbers: results, roundings }] = terms;
  const hits: number[] = [];
  let tried = 0;
  for (let row = 0; row < results.length; row++) {
    if (Number.isNaN(a[row] + b[row] + results[row]) || results[row] === 0) continue;
    tried++;
    if (isWithin(roundings[row], operator, a[row], b[row], results[row])) hits.push(row);
    if (tried % FIRST_LOOK === 0 && 3 * hits.length < tried) return false;
  }
  const right = new Set(hits.map((row) => terms.map(({ texts }) => texts[row]).join()));
  const neutral = operator === '+' ? 0 : 1;
  const felt = [a, b].map((numbers) => hits.filter((row) => numbers[row] !== neutral).length);
  // Adding nothing or multiplying by one would make an equation of any two equal columns.
  return (
    right.size >= MIN_DIFFERENT && hits.length >= MIN_SHARE * tried && Math.min(...felt) >= MIN_DIFFERENT
  );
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

/** Undefined unless most of the rows hold numbers. */
function termOf(cells: Column, column: number, rows: readonly number[]): Term | undefined {
  const [texts, numbers]: [string[], number[]] = [[], []];
  let others = 0;
  for (const row of rows) {
    const text = valueAt(cells, row);
    const number = plainNumber(text);
    if (Number.isNaN(number) && 2 * ++others >= rows.length) return undefined;
    texts.push(text);
    numbers.push(number);
  }
  return { column, texts, numbers, roundings: texts.map(roundingOf) };
}

/** The first sum or product of three numeric columns that `column` takes part in. */
export function findEquation({ columns, rowCount }: Table, column: number): Equation | undefined {
  const rows = rowsToSample(columns[column], rowCount);
  const own = termOf(columns[column], column, rows);
  if (!own) return undefined;
  const others: Term[] = [];
  for (const other of [...columns.keys()].sort((a, b) => Math.abs(a - column) - Math.abs(b - column))) {
    const term = other !== column && termOf(columns[other], other, rows);
    if (term && others.push(term) === MAX_NUMERIC_COLUMNS) break;
  }
  others.sort((a, b) => a.column - b.column);
  for (const first of others) {
    for (const second of others) {
      if (first === second) continue;
      const orders = [column < first.column ? [own, first, second] : [first, own, second]];
      if (first.column < second.column) orders.push([first, second, own]);
      for (const terms of orders) {
        const operator = (['+', '×'] as const).find((candidate) => holds(candidate, terms));
        if (!operator) continue;
        return {
          operator,
          columns: terms.map((term) => term.column),
          decimals: terms.map(({ texts }) => usualDecimals(texts)),
        };
      }
    }
  }
  return undefined;
}
