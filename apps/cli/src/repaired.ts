import { type Original, type TablePart, type WriteTableOptions, writeTextParts } from '@emend/formats/lean';
import { columnOf, type Table, textsOf } from '@emend/table';
import { failToWrite, tableBytes } from './output-format';
import type { Run } from './run';

/** Each stretch makes bytes of its columns' short dictionaries again, so it has at least as many rows as one of those has values. */
const stretchRows = ({ columns }: Table) => Math.max(32_768, Math.ceil(2 ** 21 / columns.length));

/**
 * The table with its repairs, so many rows at a time. Each stretch shares the table's dictionaries. They are only for
 * writing out, so a value may be listed twice.
 */
function* repairedStretches(table: Table, { findings, written }: Run, size: number): Iterable<Table> {
  const places = table.columns.map(() => 0);
  for (let start = 0; start < table.rowCount; start += size) {
    const end = Math.min(table.rowCount, start + size);
    const columns = table.columns.map((column, index) => {
      const [{ proposals }, marks] = [findings[index], written[index]];
      const [texts, codes, rows] = [textsOf(column).copy(), column.codes.slice(start, end), proposals.rows];
      let place = places[index];
      for (; place < rows.length && rows[place] < end; place++)
        if (marks[place]) codes[rows[place] - start] = texts.add(proposals.afterAt(place));
      places[index] = place;
      return columnOf(texts, codes);
    });
    yield { header: table.header, columns, rowCount: end - start };
  }
}

/** Separated text is written a stretch at a time. The other formats look at whole columns. */
export async function repairedBytes(original: Original, run: Run, writing: WriteTableOptions) {
  const { table, setAside, settings } = original.reading;
  if (writing.format !== 'csv' && writing.format !== 'tsv') {
    const [whole] = repairedStretches(table, run, table.rowCount);
    return tableBytes(whole, writing, original);
  }
  async function* parts(): AsyncIterable<TablePart> {
    let start = 0;
    for (const stretch of repairedStretches(table, run, stretchRows(table))) {
      const end = start + stretch.rowCount;
      const due = setAside.filter(
        ({ beforeRow }) => beforeRow >= start && (beforeRow < end || end === table.rowCount),
      );
      yield { table: stretch, setAside: due.map((row) => ({ ...row, beforeRow: row.beforeRow - start })) };
      start = end;
    }
  }
  async function* bytes() {
    try {
      yield* writeTextParts(parts(), { ...writing, hasHeader: settings.headerLine !== 0 });
    } catch (error) {
      failToWrite(error);
    }
  }
  return bytes();
}
