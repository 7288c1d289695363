import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { partsOf } from '../../platform/table/loads';
import type { ReadFile } from '../uploads/publish-import';

/** By its bytes, as updates may have changed its rows since. Another sheet of a workbook is another file. */
export async function refuseSecondAppend(
  { db }: Services,
  table: TableHead,
  { sha256 }: { sha256: string | null },
  settings: ReadFile['settings'],
): Promise<void> {
  const versions = partsOf(table.loads, table.load).map(({ version }) => version);
  const copies = await db.import.findMany({
    where: { tableId: table.id, version: { in: versions }, mode: 'append', upload: { sha256 } },
    select: { version: true, settings: true, upload: { select: { name: true } } },
  });
  const earlier = copies.find((copy) => isDeepStrictEqual(copy.settings, settings));
  if (earlier) {
    throw new Refusal(
      'conflict',
      `This file has been appended already, as ${earlier.upload.name} (version ${earlier.version}).`,
    );
  }
}
