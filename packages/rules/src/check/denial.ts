import { type Coded, groupRows, joinRows, recoded, sharedCodes } from '../groups';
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

function measuredColumns({ left, right, as, operands: [lefts, rights] }: Read, source: Columns): Measured[] {
  const all = lefts === rights ? lefts : lefts.concat(rights);
  const numbers = as.type === 'text' ? textRanks(all as string[]) : new Float64Array(all as number[]);
  return [
    { codes: source.column(left).codes, values: numbers.subarray(0, lefts.length) },
    { codes: source.column(right).codes, values: numbers.subarray(all.length - rights.length) },
  ];
}

function equalityKeys({ left, right, as, operands: [lefts, rights] }: Read, source: Columns): [Coded, Coded] {
  if (as.type === 'text') return sharedCodes(source.column(left), source.column(right));
  const ranks = numberRanks(new Float64Array(lefts.concat(rights) as number[]));
  return [
    recoded(source.column(left), ranks, ranks.length),
    recoded(source.column(right), ranks.subarray(lefts.length), ranks.length),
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
