import { rowAt, type Table } from '@emend/table';
import type { SetAsideRow } from '../row-collector';

/** What a reader would take for the start of an escape such as `_x000D_`, and two characters that XML forbids. */
const NEEDS_ESCAPE = /_(?=x[\da-f]{4})|[\uFFFE\uFFFF]/gi;

/** One sheet, in which every cell is text. Releases of version 0.1 were promised these very bytes. */
export async function* writePlainXlsx(
  table: Table,
  setAside: readonly SetAsideRow[],
): AsyncGenerator<Uint8Array> {
  const { writeXlsxStream } = await import('hucre/xlsx');
  function* rows() {
    yield table.header.map(escaped);
    let next = 0;
    for (let row = 0; row <= table.rowCount; row++) {
      while (setAside[next]?.beforeRow <= row) yield cellsOf(setAside[next++].fields);
      if (row < table.rowCount) yield cellsOf(rowAt(table, row));
    }
  }
  const stream = writeXlsxStream(rows(), { name: 'Table', freezePane: { rows: 1 } });
  yield* stream as ReadableStream<Uint8Array> & AsyncIterable<Uint8Array>;
}

/** A blank is no cell at all, but a row of blanks needs empty texts to be told from no row. */
const cellsOf = (fields: readonly string[]): (string | null)[] =>
  fields.some(Boolean) ? fields.map((field) => (field === '' ? null : escaped(field))) : fields.map(() => '');

/** Hucre escapes control characters, but not these. */
const escaped = (text: string): string =>
  text.replace(
    NEEDS_ESCAPE,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
