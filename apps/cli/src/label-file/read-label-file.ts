import { type CellLabel, columnTitle, type LabelledRow, labelFor, type Table, valueAt } from '@emend/table';
import { columnNamed, columnsCalled, foldName, listColumns } from '../column-names';
import { Failure } from '../failure';
import { read } from '../inputs';
import { counted, showValue, tell } from '../printable';
import { MAXIMA } from '../run';
import { findKey, type LabelColumn, NUMBERING, rowsByKey, rowsByNumber } from './find-rows';
import { MARKS, ROW_NUMBER_NAMES } from './layout';

const ROWS_SHOWN = 5;

/** A few corrected rows of `table`, under any of its columns. `keyName` is the column that says which rows. */
export async function readLabelFile(path: string, table: Table, keyName?: string): Promise<LabelledRow[]> {
  const file = await readRows(path);
  const valuesOf = (place: number) =>
    Array.from({ length: file.rowCount }, (_, label) => valueAt(file.columns[place], label));
  const keyPlace =
    keyName === undefined
      ? file.header.findIndex((name) => ROW_NUMBER_NAMES.includes(foldName(name)) && !isIn(table, name))
      : columnNamed(path, file.header, keyName, '--label-key');
  const isNumbered = keyPlace >= 0 && !isIn(table, file.header[keyPlace]);
  const places = [...file.header.keys()].filter((place) => !isNumbered || place !== keyPlace);
  const columns = matchColumns(
    path,
    table.header,
    places.map((place) => file.header[place]),
  ).map((column, index): LabelColumn => ({ column, values: valuesOf(places[index]) }));

  const key = isNumbered ? undefined : (columns[keyPlace] ?? findKey(path, table, columns));
  const rows = key ? rowsByKey(path, table, key) : rowsByNumber(path, table, valuesOf(keyPlace));
  const said = columns.filter((column) => column !== key);
  if (said.length === 0)
    throw new Failure('file', `${path}: It names rows, but has no column of right values.`);
  const labels = rows.map((row, label) => {
    const earlier = rows.indexOf(row);
    if (earlier < label)
      throw new Failure(
        'file',
        `${path}: Labels ${earlier + 1} and ${label + 1} are both for row ${row + 1}.`,
      );
    const cells = table.header.map((): CellLabel => ({ kind: 'unsure' }));
    for (const { column, values } of said)
      cells[column] = readCell(path, table, { row, column }, values[label]);
    if (key && key.values[label] === valueAt(table.columns[key.column], row))
      cells[key.column] = { kind: 'right' };
    return { row, cells };
  });
  const foundBy = key ? `"${columnTitle(table.header, key.column)}"` : 'number';
  for (const note of describeLabels(table, labels, foundBy, said.length)) tell(`${path}: ${note}`);
  return labels;
}

const isIn = ({ header }: Table, name: string) => columnsCalled(header, name).length > 0;

async function readRows(path: string): Promise<Table> {
  const { table, setAside } = await read(path);
  const refuse = (fault: string) => new Failure('file', `${path}: ${fault}`);
  if (setAside.length > 0) throw refuse(`Line ${setAside[0].line} has too many fields.`);
  if (table.rowCount === 0) throw refuse('The header has no rows under it.');
  if (table.rowCount > MAXIMA.labels)
    throw refuse(
      `It has ${table.rowCount} rows, and ${MAXIMA.labels} is the most. For a whole table, use --truth.`,
    );
  return table;
}

/** The table's column for each name. A name that the table repeats may be repeated as often, in the same order. */
function matchColumns(path: string, header: readonly string[], names: readonly string[]): number[] {
  const meanings = names.map((name) => columnsCalled(header, name));
  const columns = meanings.map((meant, index) => {
    if (meant.length === 1) return meant[0];
    const namesakes = [...names.keys()].filter((other) => meanings[other].join() === meant.join());
    if (meant.length === namesakes.length) return meant[namesakes.indexOf(index)];
    const fault =
      meant.length === 0
        ? `The table has no column "${names[index]}". It has ${listColumns(header)}.`
        : `The table has ${meant.length} columns called "${names[index]}". Call each one of ${listColumns(header, meant)}.`;
    throw new Failure('file', `${path}: ${fault}`);
  });
  const repeated = columns.find((column, index) => columns.indexOf(column) < index);
  if (repeated === undefined) return columns;
  throw new Failure('file', `${path}: It has the column "${columnTitle(header, repeated)}" twice.`);
}

function readCell(
  path: string,
  table: Table,
  { row, column }: { row: number; column: number },
  right: string,
): CellLabel {
  const value = valueAt(table.columns[column], row);
  if (right === value) return { kind: 'right' };
  if (right === MARKS.wrong) return { kind: 'wrong' };
  if (right === MARKS.unsure) return { kind: 'unsure' };
  // A file that was typed with a space after each comma would teach Emend to add one.
  if (right !== right.trim() && value === value.trim()) {
    throw new Failure(
      'file',
      `${path}: The label of "${columnTitle(table.header, column)}" in row ${row + 1}, "${right}", has spaces around it that the table lacks. Remove them.`,
    );
  }
  return labelFor(value, right);
}

/** How the file was understood, and whatever suggests that it was meant otherwise. */
function describeLabels(
  table: Table,
  labels: readonly LabelledRow[],
  foundBy: string,
  columnCount: number,
): string[] {
  const correctionsOf = ({ cells }: LabelledRow) => cells.filter((cell) => cell.kind === 'corrected');
  const corrections = labels.flatMap(correctionsOf);
  const notes = [
    `${counted(labels.length, 'row')}, found by ${foundBy}, with ${counted(corrections.length, 'correction')}.`,
  ];
  const emptied = corrections.filter(({ value }) => value === '').length;
  if (emptied > 0)
    notes.push(
      `Its blanks empty ${counted(emptied, 'cell')}. To say nothing of a cell, write ${MARKS.unsure}.`,
    );
  const rewritten = labels.filter((label) => correctionsOf(label).length > Math.max(1, columnCount / 2));
  if (rewritten.length > 0) {
    const shown = rewritten.slice(0, ROWS_SHOWN).map(({ row }) => row + 1);
    notes.push(
      `It changes most cells of ${counted(rewritten.length, 'row')} (${shown.join(', ')}${rewritten.length > ROWS_SHOWN ? '…' : ''}). Check that it names the right ones. ${NUMBERING}`,
    );
  }
  // A spreadsheet rewrites dates, numbers and codes as it saves them.
  table.columns.forEach((values, column) => {
    const [{ row, cells }] = labels;
    const first = cells[column];
    if (first.kind !== 'corrected' || labels.length < 2) return;
    if (labels.some((label) => label.cells[column].kind !== 'corrected')) return;
    const change = `${showValue(valueAt(values, row))} → ${showValue(first.value)}`;
    notes.push(
      `It changes "${columnTitle(table.header, column)}" in every row, as in ${change}. Emend will learn from that.`,
    );
  });
  return notes;
}
