import {
  type CellWrite,
  type Column,
  columnTitle,
  keepRows,
  lazyColumn,
  type Table,
  valueAt,
  withWrites,
} from '@emend/table';
import { listed } from '@emend/text/words';
import type { Rule } from './rule';
import { ownColumns, referenceColumns } from './rule-columns';
import { RuleError } from './rule-error';
import { quote } from './wording';

export interface TitledColumn extends Column {
  readonly title: string;
}

/** To spread a long column would make a string of each of its values. */
export function titled(column: Column, title: string): TitledColumn {
  const { packed, codes } = column;
  return Object.assign(packed ? lazyColumn(() => packed, codes) : { values: column.values, codes }, {
    title,
  });
}

/** Where a rule finds its columns, a look-up's other table included. Asked often, so it should not load. */
export interface RuleSource {
  /** Of the table being checked. */
  readonly rowCount: number;
  /** A byte a row, 0 for one that is to be passed over as if it were not there. */
  readonly present?: Uint8Array;
  /** Columns that are still there to be read, but that the newest file of their table did not have. */
  readonly lost?: ReadonlySet<number>;
  column(id: number): TitledColumn | undefined;
}

/** A source in which every column that some rule reads is known to be. */
export interface Columns extends RuleSource {
  column(id: number): TitledColumn;
}

/** One table as a source. Its columns are known by `ids`, or else by position. */
export function sourceOf(table: Table, ids?: readonly number[]): RuleSource {
  const columns = new Map(
    table.columns.map((column, index) => [
      ids?.[index] ?? index,
      titled(column, columnTitle(table.header, index)),
    ]),
  );
  return { rowCount: table.rowCount, column: (id) => columns.get(id) };
}

export function resolve(rules: readonly Rule[], source: RuleSource): Columns {
  const column = (id: number) => {
    const found = source.column(id);
    if (!found) throw new RuleError('This rule uses a column that no longer exists.');
    // It is blank now, and blanks are skipped, so the rule would pass.
    if (source.lost?.has(id)) {
      throw new RuleError(`This rule needs ${found.title}, which its table’s newest file does not have.`);
    }
    return found;
  };
  const checkLengths = (columns: TitledColumn[], rowCount: number) => {
    const stray = columns.find(({ codes }) => codes.length !== rowCount);
    if (stray) throw new RuleError(`${stray.title} is not in the same table as the columns it is used with.`);
  };
  for (const rule of rules) {
    checkLengths(ownColumns(rule).map(column), source.rowCount);
    const references = referenceColumns(rule).map(column);
    checkLengths(references, references[0]?.codes.length);
  }
  return { rowCount: source.rowCount, present: source.present, column };
}

export function written(source: Columns, id: number, writes: readonly CellWrite[]): Columns {
  const before = source.column(id);
  const after = titled(withWrites(before, writes), before.title);
  return { ...source, column: (asked) => (asked === id ? after : source.column(asked)) };
}

/** Some rows of a column, with a dictionary of only their values. */
export const excerpt = (column: TitledColumn, rows: ArrayLike<number>): TitledColumn =>
  titled(keepRows(column, rows), column.title);

/** "Zip “1011” and City “Oslo”". */
export const describeCells = (source: Columns, columns: readonly number[], row: number): string =>
  listed(columns.map((id) => `${source.column(id).title} ${quote(valueAt(source.column(id), row))}`));
