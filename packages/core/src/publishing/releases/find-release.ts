import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { readHiddenIds, type Viewer } from '../../platform/table/visibility';

export async function findRelease({ db }: Services, table: TableHead, id: string) {
  const release = await db.release.findFirst({ where: { id, tableId: table.id } });
  if (!release) throw new Refusal('notFound', 'This table has no such release.');
  return release;
}

/** Other tables count too, as the reason for a repair can quote the table that it was looked up in. */
export async function seesEveryColumn({ db }: Services, { datasetId }: TableHead, viewer: Viewer) {
  return (await readHiddenIds(db, datasetId, viewer)).length === 0;
}
