import { type Coded, recoded, sharedCodes } from '../groups';
import type { Comparator, Predicate, RuleOf } from '../rule';
import { type Columns, describeCells } from '../source';
import { type Operands, readOperands } from './comparison';
import { findPartners } from './partners';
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

/** How many of the sorted operands are below this one. */
function rankIn(sorted: ArrayLike<string | number>, operand: string | number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < operand) low = middle + 1;
    else high = middle;
  }
  return low;
}

function rankedColumns(predicate: Predicate, [lefts, rights]: Operands, source: Columns): [Coded, Coded] {
  const [left, right] = [source.column(predicate.left), source.column(predicate.right)];
  const isText = predicate.as.type === 'text';
  if (isText && (predicate.operator === 'equal' || predicate.operator === 'notEqual')) {
    return sharedCodes(left, right);
  }
  const all = lefts === rights ? lefts : lefts.concat(rights);
  const sorted = isText ? all.toSorted() : new Float64Array(all as number[]).sort();
  const ranksOf = (operands: Operands[0]) => operands.map((operand) => rankIn(sorted, operand));
  const ours = recoded(left, ranksOf(lefts), sorted.length);
  return [ours, predicate.left === predicate.right ? ours : recoded(right, ranksOf(rights), sorted.length)];
}

/** Both rows of a forbidden pair are marked, each in the columns that were read from it. */
export function checkDenial({ predicates }: RuleOf<'denial'>, source: Columns, mask: Uint8Array): Breach[] {
  const { operands, unreadable, readable } = readOperands(predicates, source, mask);
  const ranked = predicates.map((predicate, index) => rankedColumns(predicate, operands[index], source));
  const breaches = [predicates, predicates.map(mirrored)].map((seen, side): Breach => {
    const partners = findPartners(
      seen.map(({ operator }, index) => ({
        ours: ranked[index][side],
        operator,
        theirs: ranked[index][1 - side],
      })),
      readable,
    );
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
