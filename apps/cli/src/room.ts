import { statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { cellsIn, type Format, textBytesOf } from '@emend/formats/lean';
import type { Table } from '@emend/table';
import { byteSize } from '@emend/text/words';
import { Failure } from './failure';
import { followLinks } from './outputs';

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
