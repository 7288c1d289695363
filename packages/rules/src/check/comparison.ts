import { valueAt } from '@emend/table';
import { describeComparator } from '../describe-rule';
import type { Comparator, Predicate, RuleOf } from '../rule';
import { type Columns, describeCells } from '../source';
import { type Comparable, describeType, readerOf } from '../value-type';
import { quote } from '../wording';
import { type Breach, rowsWhere } from './scope';

type Operand = string | number;

export const HOLDS: Record<Comparator, (left: Operand, right: Operand) => boolean> = {
  equal: (left, right) => left === right,
  notEqual: (left, right) => left !== right,
  less: (left, right) => left < right,
  atMost: (left, right) => left <= right,
  greater: (left, right) => left > right,
  atLeast: (left, right) => left >= right,
};

export const operandReader = (as: Comparable): ((value: string) => Operand) =>
  as.type === 'text' ? (value) => value : readerOf(as);

/** What each distinct value of the left column and of the right one is compared as. */
export type Operands = readonly [readonly Operand[], readonly Operand[]];

/** A value that is not of its comparison's type is a violation in itself, and its row is not compared. */
export function readOperands(predicates: readonly Predicate[], source: Columns, mask: Uint8Array) {
  const unreadable: Breach[] = [];
  let readable = mask;
  const readColumn = (id: number, as: Comparable): readonly Operand[] => {
    const column = source.column(id);
    if (as.type === 'text') return column.values;
    const amounts = column.values.map(readerOf(as));
    const marked = rowsWhere(mask, (row) => Number.isNaN(amounts[column.codes[row]]));
    const reason = (row: number) => `${quote(valueAt(column, row))} is not ${describeType(as)}`;
    unreadable.push({ columns: [id], marked, reason });
    readable = rowsWhere(readable, (row) => !marked[row]);
    return amounts;
  };
  const operands = predicates.map(({ left, right, as }): Operands => {
    const lefts = readColumn(left, as);
    return [lefts, left === right ? lefts : readColumn(right, as)];
  });
  return { operands, unreadable, readable };
}

export function checkComparison(rule: RuleOf<'comparison'>, source: Columns, mask: Uint8Array): Breach[] {
  const { operands, unreadable, readable } = readOperands([rule], source, mask);
  const [[lefts, rights]] = operands;
  const [left, right] = [source.column(rule.left).codes, source.column(rule.right).codes];
  const holds = HOLDS[rule.operator];
  const cell = (column: number, row: number) => describeCells(source, [column], row);
  return [
    ...unreadable,
    {
      columns: [rule.left, rule.right],
      marked: rowsWhere(readable, (row) => !holds(lefts[left[row]], rights[right[row]])),
      reason: (row) =>
        `${cell(rule.left, row)} should be ${describeComparator(rule)} ${cell(rule.right, row)}`,
    },
  ];
}
