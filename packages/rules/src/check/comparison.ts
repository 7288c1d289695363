import { Texts, textsOf, valueAt } from '@emend/table';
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
export type Operands = readonly [ByCode, ByCode];

/** Texts stay as they are held, and a string is made of each only when it is compared. */
type ByCode = Texts | Float64Array;

const operandAt = (operands: ByCode, code: number): Operand =>
  operands instanceof Texts ? operands.at(code) : operands[code];

/** A value that is not of its comparison's type is a violation in itself, and its row is not compared. */
export function readOperands(predicates: readonly Predicate[], source: Columns, mask: Uint8Array) {
  const unreadable: Breach[] = [];
  const readable = mask.slice();
  const readColumn = (id: number, as: Comparable): ByCode => {
    const column = source.column(id);
    if (as.type === 'text') return textsOf(column);
    const [texts, read] = [textsOf(column), readerOf(as)];
    const amounts = new Float64Array(texts.length).map((_, code) => read(texts.at(code)));
    const isUnreadable = new Uint8Array(amounts.length);
    for (let code = 0; code < amounts.length; code++)
      isUnreadable[code] = Number(Number.isNaN(amounts[code]));
    const marked = new Uint8Array(mask.length);
    for (let row = 0; row < mask.length; row++) {
      marked[row] = mask[row] & isUnreadable[column.codes[row]];
      readable[row] &= 1 - marked[row];
    }
    const reason = (row: number) => `${quote(valueAt(column, row))} is not ${describeType(as)}`;
    unreadable.push({ columns: [id], marked, reason });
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
      marked: rowsWhere(
        readable,
        (row) => !holds(operandAt(lefts, left[row]), operandAt(rights, right[row])),
      ),
      reason: (row) =>
        `${cell(rule.left, row)} should be ${describeComparator(rule)} ${cell(rule.right, row)}`,
    },
  ];
}
