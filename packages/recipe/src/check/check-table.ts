import { checkRule, describeRule, RuleError, sourceOf } from '@emend/rules';
import { columnTitle, markedRows, type Table, textsOf } from '@emend/table';
import { quote } from '@emend/text';
import { TYPE_TITLES } from '@emend/values/settings';
import { type NamedRule, numberRule, type Recipe } from '../schema';
import { StepError } from '../step-error';
import { type ColumnType, typeFaults } from './check-type';

/** One type or rule that a table breaks. */
export interface Breach {
  /** What was asked, as a sentence. */
  readonly demand: string;
  /** If the table lacks any of its columns, no row was checked. */
  readonly missing: readonly string[];
  /** Ascending. */
  readonly rows: Uint32Array;
  /** The cells at fault in one of those rows. */
  cellsAt(row: number): { column: string; reason: string }[];
}

const lacking = (demand: string, missing: string[]): Breach => ({
  demand,
  missing,
  rows: new Uint32Array(),
  cellsAt: () => [],
});

async function checkType(asked: ColumnType, table: Table, titles: readonly string[]): Promise<Breach> {
  const { column: title, type, style } = asked;
  const demand = `${title} has the type “${TYPE_TITLES[type]}”${style ? `, written like ${quote(style)}` : ''}`;
  const column = table.columns[titles.indexOf(title)];
  if (!column) return lacking(demand, [title]);
  const faultOf = await typeFaults(asked, column).catch((error) => {
    throw error instanceof StepError ? new StepError(`The type of ${title}: ${error.message}`) : error;
  });
  const isFaulty = new Uint8Array(textsOf(column).length).map((_, code) =>
    Number(faultOf(code) !== undefined),
  );
  return {
    demand,
    missing: [],
    rows: markedRows(column.codes.map((code) => isFaulty[code])),
    cellsAt: (row) => [{ column: title, reason: faultOf(column.codes[row]) ?? '' }],
  };
}

function checkNamedRule(named: NamedRule, table: Table, titles: readonly string[]): Breach {
  const { rule, titles: read } = numberRule(named);
  const demand = describeRule(rule, (column) => read[column]);
  const missing = read.filter((title) => !titles.includes(title));
  if (missing.length > 0) return lacking(demand, missing);
  const columns = read.map((title) => table.columns[titles.indexOf(title)]);
  try {
    const { cells, explain } = checkRule(rule, sourceOf({ header: read, columns, rowCount: table.rowCount }));
    const marks = new Uint8Array(table.rowCount);
    for (const rows of cells.values()) for (const row of rows) marks[row] = 1;
    const cellsAt = (row: number) =>
      [...cells.keys()].flatMap((column) => {
        const violation = explain(row, column);
        return violation ? [{ column: read[column], reason: violation.reason }] : [];
      });
    return { demand, missing, rows: markedRows(marks), cellsAt };
  } catch (error) {
    throw error instanceof RuleError ? new StepError(`The rule “${demand}”: ${error.message}`) : error;
  }
}

/** The types and rules that a table breaks as it is. Throws a `StepError` if there are none, or one cannot run. */
export async function checkTable({ types, rules }: Recipe, table: Table): Promise<Breach[]> {
  if (types.length + rules.length === 0) throw new StepError('The recipe has no types or rules to check.');
  const titles = table.header.map((_, column) => columnTitle(table.header, column));
  const checked: Breach[] = [];
  for (const type of types) checked.push(await checkType(type, table, titles));
  for (const rule of rules) checked.push(checkNamedRule(rule, table, titles));
  return checked.filter(({ missing, rows }) => missing.length + rows.length > 0);
}
