import { type LoadedFile, type PackContents, Replay } from '@emend/audit';
import { valueAt } from '@emend/table';
import { memoWeakly } from '@emend/values';
import type { Release } from '../../generated/client';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readImportRows, readPresentRows, unpackRowIds } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';
import { layoutAt } from '../../platform/table/layouts';
import { LEFT_OUT } from '../../platform/table/loads';
import { uploadedBytes } from '../../tables/uploads/open-upload';
import { importInputSchema } from '../../tables/uploads/start-import';
import { readActions } from '../exports/authorship';
import type { Edition } from '../exports/edition';
import { readWholeRows } from '../exports/whole-rows';
import { readDecisions } from './pack-decisions';
import { numberOf, readPackLayouts, withSortedKeys } from './pack-layouts';

const rowNumbers = memoWeakly((ids: Uint32Array) => ids.map((row) => row + 1));

/** The file that was loaded at one version, in the layout of another, as it was stored. */
async function openBase(
  services: Services,
  head: TableHead,
  load: number,
  laidOutAt = 0,
): Promise<LoadedFile> {
  const layout = layoutAt(head.layouts, laidOutAt);
  const table = { ...head, load: atVersion(head, load).load, layout };
  const { mask, inFileOrder } = await readPresentRows(services, table);
  const columns = await Promise.all(
    table.everyColumn.map(({ id }) => readImportedColumn(services, table, id)),
  );
  const numbers = layout?.columns.map(({ id }) => numberOf(table, id));
  return {
    rows: rowNumbers(inFileOrder),
    laidOut: numbers && new Map(numbers.map((column) => [column, columns[column - 1]])),
    has: (row) => mask[row - 1] === 1,
    valueAt: (row, column) => valueAt(columns[column - 1], row - 1),
  };
}

async function readOriginals(services: Services, table: TableHead): Promise<PackContents['originals']> {
  const { db } = services;
  const imports = await db.import.findMany({
    where: { tableId: table.id, version: { lte: table.version } },
    orderBy: { version: 'asc' },
    omit: { rowIds: true, setAside: true, comparison: true },
    include: { upload: true },
  });
  return imports.map(({ version, settings, buildsOn, fileRowIds, upload, ...stored }) => {
    const [headers, columnIds] = buildsOn
      ? [stored.fileHeaders, stored.fileColumnIds]
      : [stored.headers, stored.columnIds];
    return {
      version,
      name: upload.name,
      settings: withSortedKeys(importInputSchema.shape.settings.parse(settings)),
      columns: columnIds.map((id, place) => ({
        header: headers[place],
        column: id === LEFT_OUT ? null : numberOf(table, id),
      })),
      buildsOn: buildsOn ?? undefined,
      sha256: upload.sha256 as string,
      bytes: () => uploadedBytes(services, upload.id),
      rows: async () =>
        rowNumbers(fileRowIds ? unpackRowIds(fileRowIds) : await readImportRows(db, table.id, version)),
    };
  });
}

export type ReleaseFacts = Pick<
  Release,
  'name' | 'note' | 'authorId' | 'createdAt' | 'version' | 'rowCount' | 'changedCount' | 'unresolvedCount'
>;

/** The edition must have every column. */
export async function readPackContents(
  services: Services,
  edition: Edition,
  { name, note, authorId, createdAt, version, rowCount, changedCount, unresolvedCount }: ReleaseFacts,
): Promise<PackContents> {
  const { table, naming } = edition;
  const actions = await readActions(services, edition);
  const laidOut = await readPackLayouts(services, table);
  const versions = laidOut.layouts.map(({ version }) => version);
  const replay = new Replay(actions, (load, layout) => openBase(services, table, load, layout), versions);
  return {
    release: {
      table: naming.tableName,
      name,
      note,
      by: naming.people[authorId],
      at: createdAt.toISOString(),
      version,
      rowCount,
      changedCount,
      unresolvedCount,
    },
    originals: await readOriginals(services, table),
    actions,
    ...laidOut,
    changes: async () => (await replay.play(readDecisions(services, edition, actions))).changes,
    released: await readWholeRows(services, table),
  };
}
