import { storeColumn } from '../../ledger/snapshot/column-parts';
import { packRowIds } from '../../ledger/snapshot/present-rows';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { LEFT_OUT } from '../../platform/table/loads';
import { addColumns } from '../uploads/add-columns';
import type { ReadFile } from '../uploads/publish-import';
import type { Comparison } from './comparison';
import type { Matching } from './match-rows';
import type { ReloadRequest } from './reload-request';
import type { Whole } from './whole-file';

interface NewLoad {
  readonly upload: { readonly id: string };
  readonly read: ReadFile;
  readonly request: ReloadRequest;
  readonly matching: Matching;
  readonly comparison: Comparison;
  readonly whole: Whole;
}

/** Stores the import of the changeset at `version`, and gives the id of each column of the whole. */
export async function storeLoad(
  tx: Transaction,
  { id: tableId, load: earlier }: TableHead,
  version: number,
  { upload, read, request: { mode, mapping }, matching, comparison, whole }: NewLoad,
): Promise<number[]> {
  const { table: file, ...reading } = read;
  const newHeaders = file.header.filter((_, place) => mapping[place] === 'new');
  const added = await addColumns(tx, tableId, newHeaders);
  const idsOf = (targets: ReloadRequest['mapping']) => {
    let next = 0;
    return targets.map((to) => (to === 'new' ? added[next++] : to === 'none' ? LEFT_OUT : to));
  };
  const columnIds = idsOf(whole.columns.map(({ to }) => to));
  const ofPart = mode !== 'replace' && {
    buildsOn: earlier.version,
    fileHeaders: [...file.header],
    fileColumnIds: idsOf(mapping),
    fileRowCount: file.rowCount,
    fileRowIds: packRowIds(matching.rowIds),
  };
  await tx.import.create({
    data: {
      tableId,
      version,
      uploadId: upload.id,
      mode,
      comparison,
      columnIds,
      headers: whole.columns.map(({ header }) => header),
      keyColumnIds: matching.keyColumnIds,
      settings: reading.settings,
      notes: reading.notes,
      setAside: reading.setAside,
      rowCount: whole.rowIds.length,
      rowIdCount: matching.rowIdCount,
      rowIds: packRowIds(whole.rowIds),
      ...ofPart,
    },
    select: { version: true },
  });
  for (const [place, { cells }] of whole.columns.entries()) {
    if (cells)
      await storeColumn(tx, { parts: 'ColumnPart', tableId, version, columnId: columnIds[place] }, cells);
  }
  return columnIds;
}
