import { setImmediate } from 'node:timers/promises';
import { type Table, valueAt } from '@emend/table';
import { type TypedColumn, typedColumns } from '../column-types';
import type { Original } from '../original';
import { literalOf } from './cell-json';
import { compact } from './json-text';
import { originalItems } from './original-items';
import { objectPatcher } from './patch-object';
import type { JsonFormat } from './read-items';

const CHUNK_LENGTH = 64 * 1024;

/** An object a row. Those of a JSON original are patched, and any other original gives each column's type. */
export async function* writeJsonl(
  table: Table,
  format: JsonFormat,
  original?: Original,
): AsyncGenerator<Uint8Array> {
  const types = await typedColumns(table, original);
  const from = original?.reading.settings.format;
  const source =
    original && (from === 'jsonl' || from === 'json')
      ? { items: originalItems(original, table.rowCount), patch: objectPatcher(table, original, types) }
      : undefined;
  const objectAt = objectWriter(table, types);
  let chunk = format === 'json' ? '[' : '';
  try {
    for (let row = 0; row < table.rowCount; row++) {
      const item = source && (await source.items.next()).value;
      const object = source && item ? source.patch(item, row) : objectAt(row);
      if (format === 'jsonl') chunk += `${from === 'json' ? compact(object) : object}\n`;
      // An item of a list comes with the indent that it had.
      else
        chunk += `${row > 0 ? ',' : ''}${/^\s*\n/.test(object) ? object.trimEnd().replaceAll('\r', '') : `\n${object.trim()}`}`;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield Buffer.from(chunk);
      chunk = '';
      // A reader that never waits would otherwise keep the thread for the whole table.
      await setImmediate();
    }
  } finally {
    await source?.items.return();
  }
  yield Buffer.from(format === 'json' ? `${chunk}\n]\n` : chunk);
}

/** Built as text, since objects put keys such as "2024" first, and numbers would be respelt. */
function objectWriter({ header, columns }: Table, types: readonly TypedColumn[]): (row: number) => string {
  const keys = header.map((name) => `${JSON.stringify(name)}:`);
  return (row) => {
    const members = types.map(({ type, isNull }, column) => {
      const cell = valueAt(columns[column], row);
      return (
        keys[column] + (cell === '' && isNull(row) ? 'null' : (literalOf(cell, type) ?? JSON.stringify(cell)))
      );
    });
    return `{${members.join(',')}}`;
  };
}
