import { type Table, valueAt } from '@emend/table';
import type { Node } from 'jsonc-parser';
import type { TypedColumn } from '../column-types';
import { NOWHERE, type Original, originalColumn, originalRow, unchangedIn } from '../original';
import { literalOf, typeOfValue } from './cell-json';
import { cellOf, parseObject } from './parse-object';

/**
 * Makes a row's object from the text that it had in the original. Changed values are put in place, and keys that it
 * lacked are added only if they have been filled. Members that are in no column of the table are taken out.
 */
export function objectPatcher(table: Table, original: Original, types: readonly TypedColumn[]) {
  const { header, columns } = original.reading.table;
  const areUnchanged = table.columns.map((_, column) => unchangedIn(table, original, column));
  const places = table.columns.map((_, column) => originalColumn(original, column));
  const hasSameKeys =
    places.length === header.length &&
    places.every(
      (place, column) => header[place] === table.header[column] && (place === column || !original.isReshaped),
    );
  // A key that an object repeats has a column for each time.
  const columnsByKey = new Map<string, number[]>();
  for (const [place, key] of header.entries())
    columnsByKey.set(key, [...(columnsByKey.get(key) ?? []), places.indexOf(place)]);

  /** In its column's type. In a column of several, it may keep the kind of the value that it replaces. */
  const changed = (column: number, row: number, was?: TypedColumn['type']) => {
    const cell = valueAt(table.columns[column], row);
    const { type, isNull } = types[column];
    if (cell === '' && (isNull(row) || (was && was !== 'text'))) return 'null';
    // A string that could have been written as a number, and was not, is meant as a string.
    if (was === 'text' && literalOf(valueAt(columns[places[column]], originalRow(original, row)), type))
      return JSON.stringify(cell);
    return literalOf(cell, type) ?? literalOf(cell, was) ?? JSON.stringify(cell);
  };

  return (text: string, row: number): string => {
    if (hasSameKeys && areUnchanged.every((isUnchanged) => isUnchanged(row))) return text;
    const fields = parseObject(text, 'json', row + 1);
    const endOf = ({ offset, length }: Node) => offset + length;
    const start = fields[0]?.[0].offset ?? text.indexOf('}');
    const comma = fields.length > 1 ? text.slice(endOf(fields[0][1]), fields[1][0].offset) : ',';
    const colon = fields.length > 0 ? text.slice(endOf(fields[0][0]), fields[0][1].offset) : ':';
    const members = new Map<number, string>();
    const seen = new Map<string, number>();
    for (const [key, value] of fields) {
      const name = cellOf(key, text);
      const times = seen.get(name) ?? 0;
      seen.set(name, times + 1);
      const column = columnsByKey.get(name)?.[times] ?? -1;
      if (column < 0) continue;
      const label =
        name === table.header[column]
          ? text.slice(key.offset, value.offset)
          : JSON.stringify(table.header[column]) + colon;
      members.set(
        column,
        label +
          (areUnchanged[column](row)
            ? text.slice(value.offset, endOf(value))
            : changed(column, row, typeOfValue(value, text))),
      );
    }
    for (const [column, name] of table.header.entries()) {
      const isDue =
        valueAt(table.columns[column], row) !== '' || (original.isReshaped && places[column] === NOWHERE);
      if (isDue && !members.has(column))
        members.set(column, JSON.stringify(name) + colon + changed(column, row));
    }
    const ordered = original.isReshaped ? [...members].sort(([a], [b]) => a - b) : [...members];
    return (
      text.slice(0, start) +
      ordered.map(([, member]) => member).join(comma) +
      text.slice(fields.length > 0 ? endOf(fields[fields.length - 1][1]) : start)
    );
  };
}
