import { countRows, type Factor, type Flag, isBlank, markedRows, valueAt } from '@emend/table';
import type { Rule } from '../rule';
import { judgedColumns } from '../rule-columns';
import { type Columns, type RuleSource, resolve } from '../source';
import { quote } from '../wording';
import { checkComparison } from './comparison';
import { checkDenial } from './denial';
import { checkDependency } from './dependency';
import { checkLookup } from './lookup';
import { type Breach, countsAsBlank, filledRows, rowsMeeting, rowsWhere, rowsWith } from './scope';
import { checkUnique } from './unique';
import { checkValues } from './values';

interface Violation {
  /** In plain words. It may quote any column that the rule reads. */
  readonly reason: string;
  /** From 0 to 1: how much of the suspicion falls on this cell. */
  readonly confidence: number;
}

export interface RuleCheck {
  /** The rows that meet the condition, less those skipped for a blank. */
  readonly checkedRows: number;
  readonly violatingRows: number;
  readonly violatingCells: number;
  /** For each column that the rule judges, its violating rows in order. */
  readonly cells: ReadonlyMap<number, Uint32Array>;
  /** Worded only when asked for. Undefined for a cell that breaks nothing. */
  explain(row: number, column: number): Violation | undefined;
}

function breachesOf(rule: Rule, source: Columns, mask: Uint8Array, reference: Columns): Breach[] {
  switch (rule.kind) {
    case 'required':
      return [];
    case 'unique':
      return checkUnique(rule, source, mask);
    case 'lookup':
      return checkLookup(rule, source, mask, reference);
    case 'comparison':
      return checkComparison(rule, source, mask);
    case 'dependency':
      return checkDependency(rule, source, mask);
    case 'denial':
      return checkDenial(rule, source, mask);
    default:
      return checkValues(rule, source, mask);
  }
}

function blankCells(rule: Rule, source: Columns, mask: Uint8Array, id: number): Breach {
  const column = source.column(id);
  return {
    columns: [id],
    marked: rowsWith(mask, column, (value) => countsAsBlank(rule, value)),
    reason(row) {
      const value = valueAt(column, row);
      return isBlank(value) ? `${column.title} is blank` : `${quote(value)} counts as blank`;
    },
  };
}

function markedByAny(breaches: readonly Breach[], rowCount: number): Uint8Array {
  if (breaches.length === 1) return breaches[0].marked;
  const any = new Uint8Array(rowCount);
  for (const { marked } of breaches) for (let row = 0; row < rowCount; row++) any[row] |= marked[row];
  return any;
}

/** `reference` is apart from `source` so that a few rows can be looked up in the whole of their own table. */
export function checkAgainst(rule: Rule, source: Columns, reference: Columns): RuleCheck {
  const judged = judgedColumns(rule);
  const meeting = rowsMeeting(rule, source);
  // A key can be looked up even if a column that should agree with it is blank.
  const needed = rule.kind === 'lookup' ? rule.keys.map(({ column }) => column) : judged;
  const filled = filledRows(rule, meeting, needed.map(source.column));
  const blankIn = (id: number) =>
    blankCells(rule, source, needed.includes(id) ? rowsWhere(meeting, (row) => !filled[row]) : meeting, id);
  const blanks = rule.blanks === 'flag' ? judged.map(blankIn) : [];
  const breaches = [...blanks, ...breachesOf(rule, source, filled, reference)];
  const breachesIn = (column: number) => breaches.filter(({ columns }) => columns.includes(column));
  const cells = new Map(judged.map((id) => [id, markedRows(markedByAny(breachesIn(id), source.rowCount))]));
  return {
    checkedRows: countRows(rule.blanks === 'flag' ? meeting : filled),
    violatingRows: countRows(markedByAny(breaches, source.rowCount)),
    violatingCells: [...cells.values()].reduce((sum, rows) => sum + rows.length, 0),
    cells,
    explain(row, column) {
      const breach = breaches.find(({ columns, marked }) => marked[row] && columns.includes(column));
      if (!breach) return undefined;
      const confidence = breach.confidence?.(row, column) ?? 1 / breach.columns.length;
      return { reason: breach.reason(row), confidence };
    },
  };
}

/** Throws a RuleError if the rule cannot run. */
export function checkRule(rule: Rule, source: RuleSource): RuleCheck {
  const columns = resolve([rule], source);
  return checkAgainst(rule, columns, columns);
}

/** The flags of each column that the rule judges, in row order. This words every reason. */
export function flagsOf({ cells, explain }: RuleCheck, factors: readonly Factor[]): Map<number, Flag[]> {
  const flagsIn = (column: number, rows: Uint32Array) =>
    Array.from(rows, (row) => ({ row, ...(explain(row, column) as Violation), factors }));
  return new Map([...cells].map(([column, rows]) => [column, flagsIn(column, rows)]));
}
