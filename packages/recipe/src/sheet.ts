import { type Column, columnTitle, type Table } from '@emend/table';
import { quote } from '@emend/text';
import { StepError } from './step-error';

export interface Named {
  /** As in the header, where it may be blank or repeated. Steps know a column by its `columnTitle`. */
  readonly name: string;
}

export interface SheetColumn extends Named {
  /** The caller's own. It stays through renames and changes of value. */
  readonly id: number;
  readonly cells: Column;
}

/** What a step works on. Rows are numbered from 0, in order and with no gaps. */
export interface Sheet {
  readonly columns: readonly SheetColumn[];
  readonly rowCount: number;
}

export const sheetOf = ({ header, columns, rowCount }: Table): Sheet => ({
  columns: columns.map((cells, id) => ({ id, name: header[id], cells })),
  rowCount,
});

export const tableOf = ({ columns, rowCount }: Sheet): Table => ({
  header: columns.map(({ name }) => name),
  columns: columns.map(({ cells }) => cells),
  rowCount,
});

export function titlesOf(columns: readonly Named[]): string[] {
  const header = columns.map(({ name }) => name);
  return header.map((_, at) => columnTitle(header, at));
}

export function findColumns<Found extends Named>(
  columns: readonly Found[],
  wanted: readonly string[],
): Found[] {
  const titles = titlesOf(columns);
  return wanted.map((title) => {
    const at = titles.indexOf(title);
    if (at < 0) throw new StepError(`There is no column ${quote(title)}.`);
    if (titles.includes(title, at + 1)) throw new StepError(`Two columns are called ${quote(title)}.`);
    return columns[at];
  });
}

export const cellsOf = (sheet: Sheet, titles: readonly string[]): Column[] =>
  findColumns(sheet.columns, titles).map(({ cells }) => cells);
