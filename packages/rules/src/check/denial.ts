import { Texts } from '@emend/table';
import { type Coded, codeCount, groupRows, joinRows, recoded, sharedCodes } from '../groups';
import type { Comparator, Predicate, RuleOf } from '../rule';
import { type Columns, describeCells } from '../source';
import { type Operands, readOperands } from './comparison';
import { findPartners, type Measured, type Side, sideOf } from './partners';
import { numberRanks, textRanks } from './ranks';
import { type Breach, rowsWhere } from './scope';

const MIRRORED: Record<Comparator, Comparator> = {
  equal: 'equal',
  notEqual: 'notEqual',
  less: 'greater',
  atMost: 'atLeast',
  greater: 'less',
  atLeast: 'atMost',
};

/** The same predicate, as the other row sees it. */
export const mirrored = ({ left, operator, right, as }: Predicate): Predicate => ({
  left: right,
  operator: MIRRORED[operator],
  right: left,
  as,
});

interface Read extends Predicate {
  readonly operands: Operands;
}

/** For the left column's codes and then, if it is another, the right one's: numbers that compare as their values do. */
function numbersOf([lefts, rights]: Operands): Float64Array {
  const sides = lefts === rights ? [lefts] : [lefts, rights];
  if (lefts instanceof Texts) return textRanks(sides as Texts[]);
  const numbers = new Float64Array(sides.reduce((sum, { length }) => sum + length, 0));
  numbers.set(lefts);
  numbers.set(rights as Float64Array, numbers.length - rights.length);
  return numbers;
}

function measuredColumns({ left, right, operator, as, operands }: Read, source: Columns): Measured[] {
  // Any numbering will tell whether texts differ, and sorting them is most of the work.
  if (as.type === 'text' && operator === 'notEqual') {
    const [ours, theirs] = sharedCodes(source.column(left), source.column(right));
    const values = new Float64Array(codeCount(ours)).map((_, code) => code);
    return [ours, theirs].map(({ codes }) => ({ codes, values }));
  }
  const [lefts, rights] = operands;
  const numbers = numbersOf(operands);
  return [
    { codes: source.column(left).codes, values: numbers.subarray(0, lefts.length) },
    { codes: source.column(right).codes, values: numbers.subarray(numbers.length - rights.length) },
  ];
}

function equalityKeys({ left, right, as, operands }: Read, source: Columns): [Coded, Coded] {
  if (as.type === 'text') return sharedCodes(source.column(left), source.column(right));
  const ranks = numberRanks(numbersOf(operands));
  return [
    recoded(source.column(left), ranks, ranks.length),
    recoded(source.column(right), ranks.subarray(ranks.length - operands[1].length), ranks.length),
  ];
}

const isEquality = ({ operator }: Predicate): boolean => operator === 'equal';

/** The rows as the first of a pair and as the second, which is usually the same thing. */
function sidesOf(predicates: readonly Read[], source: Columns, mask: Uint8Array): Side[] {
  const keys = predicates.filter(isEquality).map((predicate) => equalityKeys(predicate, source));
  const measured = predicates.filter((one) => !isEquality(one)).map((one) => measuredColumns(one, source));
  const columnsOf = (side: number) => measured.map((pair) => pair[side]);
  if (predicates.some(({ left, right }) => left !== right)) {
    return joinRows([mask, mask], keys).map((groups, side) => sideOf(groups, columnsOf(side)));
  }
  const side = sideOf(
    groupRows(
      mask,
      keys.map(([key]) => key),
    ),
    columnsOf(0),
  );
  return [side, side];
}

/** Both rows of a forbidden pair are marked, each in the columns that were read from it. */
export function checkDenial({ predicates }: RuleOf<'denial'>, source: Columns, mask: Uint8Array): Breach[] {
  const { operands, unreadable, readable } = readOperands(predicates, source, mask);
  const read = predicates.map((predicate, index) => ({ ...predicate, operands: operands[index] }));
  const sides = sidesOf(read, source, readable);
  const breaches = [predicates, predicates.map(mirrored)].map((seen, side): Breach => {
    const operators = seen.filter((one) => !isEquality(one)).map(({ operator }) => operator);
    const partners = findPartners(sides[side], sides[1 - side], operators);
    const columns = [...new Set(seen.map(({ left }) => left))];
    const theirs = [...new Set(seen.map(({ right }) => right))];
    return {
      columns,
      marked: rowsWhere(readable, (row) => partners[row] >= 0),
      reason: (row) =>
        `A row with ${describeCells(source, columns, row)} cannot stand beside one with ${describeCells(source, theirs, partners[row])}`,
      confidence: () => 1 / (columns.length + theirs.length),
    };
  });
  return [...unreadable, ...breaches];
}
