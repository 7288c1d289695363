import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { keyPlacesOf, originOf } from '../../tables/connections/origin';

/** The database table that the file in force was read from, with its key, or why there is none to update. */
export async function readFrom({ db }: Services, { id: tableId, load, hiddenColumns }: TableHead) {
  const upload = await db.upload.findFirstOrThrow({
    where: { imports: { some: { tableId, version: load.version } } },
  });
  const { source, shape } = originOf(upload) ?? {};
  if (!shape || !source || !('table' in source))
    return { obstacle: 'Only a release that was read from a table of a database can update its source.' };
  const places =
    shape.key.length > 0 ? keyPlacesOf(upload) : load.keyColumnIds.map((id) => load.columnIds.indexOf(id));
  if (places.length === 0)
    return { obstacle: 'The source has no primary key, so its rows cannot be told apart.' };
  if (hiddenColumns.some(({ id }) => places.includes(load.columnIds.indexOf(id))))
    return { obstacle: 'The source’s key is hidden from you, so you cannot update it.' };
  return { upload, target: source, shape, keyPlaces: places };
}

export type ReadFrom = Exclude<Awaited<ReturnType<typeof readFrom>>, { obstacle: string }>;
