import { statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Format, lackOfMemory } from '@emend/formats/lean';
import { type Table, textsOf } from '@emend/table';
import { byteSize } from '@emend/text/words';
import { Failure } from './failure';
import { followLinks } from './outputs';

/** A cell's code, and its place in the rows by value. */
const LEAST_BYTES_A_CELL = 8;
/** The same with the findings, where one cell in twenty is wrong. */
const USUAL_BYTES_A_CELL = 18;

const cellsIn = ({ rowCount, columns }: Table): number => rowCount * columns.length;

/** Of its distinct values. */
const textBytesOf = ({ columns }: Table): number =>
  columns.flatMap((column) => textsOf(column).parts()).reduce((size, { bytes }) => size + bytes.length, 0);

/** Why the table cannot be cleaned in this machine's memory, if that is certain. */
export function lackOfMemoryToClean(table: Table): string | undefined {
  const [text, cells] = [textBytesOf(table), cellsIn(table)];
  return lackOfMemory(
    'Cleaning this table',
    text + LEAST_BYTES_A_CELL * cells,
    text + USUAL_BYTES_A_CELL * cells,
  );
}

/** So that nobody labels rows for a file that cannot be written. A packed format has no least size. */
export async function refuseFullDisk(path: string, table: Table, format: Format): Promise<void> {
  if (format === 'xlsx' || format === 'parquet') return;
  // Each value is written at least once, and each cell is followed by something.
  const least = textBytesOf(table) + cellsIn(table);
  const { blocks, bfree, bavail, bsize } = await statfs(dirname(await followLinks(path)));
  const free = bsize * (process.getuid?.() === 0 ? bfree : bavail);
  // Some network folders tell no size.
  if (blocks === 0 || least <= free) return;
  throw new Failure(
    'file',
    `Cannot write ${path}: it needs at least ${byteSize(least)}, and its disk has ${byteSize(free)} free.`,
  );
}
