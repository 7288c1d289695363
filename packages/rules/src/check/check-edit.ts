import { type CellWrite, markedRows, valueAt } from '@emend/table';
import type { Predicate, Rule } from '../rule';
import { judgedColumns, ownColumns } from '../rule-columns';
import { type Columns, excerpt, type RuleSource, resolve, written } from '../source';
import { checkAgainst } from './check-rule';
import { HOLDS, operandReader } from './comparison';
import { mirrored } from './denial';
import { filledRows, rowsMeeting, rowsWith } from './scope';

export interface CellEdit extends CellWrite {
  readonly column: number;
}

/** The other rows with which this one meets all the predicates. */
function rowsPairedWith(row: number, predicates: readonly Predicate[], source: Columns, within: Uint8Array) {
  // Equalities go first, since they leave the fewest values to read.
  const isLoose = ({ operator }: Predicate) => Number(operator !== 'equal');
  let mask: Uint8Array = within.with(row, 0);
  for (const { left, operator, right, as } of predicates.toSorted((a, b) => isLoose(a) - isLoose(b))) {
    const read = operandReader(as);
    const ours = read(valueAt(source.column(left), row));
    mask = rowsWith(mask, source.column(right), (value) => {
      const theirs = read(value);
      return !Number.isNaN(theirs) && HOLDS[operator](ours, theirs);
    });
  }
  return markedRows(mask);
}

/** Enough other rows to judge this one as the whole table would. */
function witnessesOf(row: number, rule: Rule, source: Columns): Iterable<number> {
  if (rule.kind === 'unique' || rule.kind === 'dependency') {
    const key = rule.kind === 'unique' ? rule.columns : rule.left;
    const same = key.map(
      (id): Predicate => ({ left: id, operator: 'equal', right: id, as: { type: 'text' } }),
    );
    return rowsPairedWith(row, same, source, source.present ?? new Uint8Array(source.rowCount).fill(1));
  }
  if (rule.kind !== 'denial') return [];
  const filled = filledRows(rule, rowsMeeting(rule, source), judgedColumns(rule).map(source.column));
  const sides = [rule.predicates, rule.predicates.map(mirrored)];
  const cells = sides
    .flat()
    .map(({ left, as }) => ({ column: source.column(left), read: operandReader(as) }));
  const isReadable = (other: number) =>
    cells.every(({ column, read }) => !Number.isNaN(read(valueAt(column, other))));
  return new Set(sides.flatMap((side) => rowsPairedWith(row, side, source, filled).find(isReadable) ?? []));
}

/** Why each cell of one row breaks the rule, from a check of only the rows that bear on it. */
function reasonsIn(row: number, rule: Rule, source: Columns): (column: number) => string | undefined {
  const rows = [row, ...witnessesOf(row, rule, source)];
  const columns = new Map(ownColumns(rule).map((id) => [id, excerpt(source.column(id), rows)]));
  const few = resolve([], { rowCount: rows.length, column: (id) => columns.get(id) });
  const { explain } = checkAgainst(rule, few, source);
  return (column) => explain(0, column)?.reason;
}

/**
 * Why the edit would break the rule, or undefined if it would not. It does if it leaves the edited cell in
 * violation, or puts another cell of its row there. Throws a RuleError if the rule cannot run.
 */
export function checkEdit(rule: Rule, source: RuleSource, edit: CellEdit): string | undefined {
  if (!ownColumns(rule).includes(edit.column)) return undefined;
  const before = resolve([rule], source);
  if (!(edit.row in before.column(edit.column).codes)) throw new RangeError(`There is no row ${edit.row}`);
  const reasonAfter = reasonsIn(edit.row, rule, written(before, edit.column, [edit]));
  const broken = judgedColumns(rule).filter(reasonAfter);
  if (broken.length === 0 || broken.includes(edit.column)) return reasonAfter(edit.column);
  const reasonBefore = reasonsIn(edit.row, rule, before);
  return broken.filter((column) => !reasonBefore(column)).map(reasonAfter)[0];
}
