import type { Table } from '@emend/table';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { ALL_ROLES } from '../../access/permissions';
import type { Run } from '../../generated/client';
import { announceChangesets } from '../../ledger/announce-changesets';
import { storeColumn } from '../../ledger/snapshot/column-parts';
import { publishRun } from '../../platform/runs/lease';
import { DEFAULT_METHOD } from '../../platform/runs/methods';
import { requestLearning } from '../../platform/runs/request-run';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { keyPlacesOf } from '../connections/origin';
import { addColumns } from './add-columns';
import { uploadedBytes } from './open-upload';
import { importInputSchema } from './start-import';

export const setAsideSchema = z.array(
  z.object({ line: z.int(), beforeRow: z.int(), fields: z.array(z.string()) }),
);

export interface ReadFile {
  readonly table: Table;
  readonly settings: Record<string, string | number>;
  readonly notes: string[];
  readonly setAside: z.infer<typeof setAsideSchema>;
}

/** What a claimed import works from. */
export async function readImportInput(services: Services, { uploadId, input }: Run) {
  const upload = await services.db.upload.findUniqueOrThrow({ where: { id: uploadId ?? '' } });
  return {
    ...importInputSchema.parse(input),
    upload,
    byteLength: Number(upload.byteLength),
    open: () => uploadedBytes(services, upload.id),
  };
}

export type ImportInput = Awaited<ReturnType<typeof readImportInput>>;

/** Makes a table and its ledger's first entry. */
async function addTable(
  tx: Transaction,
  run: Run,
  { isReference, role, upload }: ImportInput,
  { datasetId, name }: { datasetId: string; name: string },
  { table: { header, columns, rowCount }, settings, notes, setAside }: ReadFile,
): Promise<string> {
  const version = 1;
  const { id: tableId } = await tx.table.create({
    data: { name, isReference, version, method: DEFAULT_METHOD, datasetId },
  });
  const columnIds = await addColumns(tx, tableId, header);
  const keyColumnIds = keyPlacesOf(upload).map((place) => columnIds[place]);
  const layout = { headers: [...header], columnIds, keyColumnIds, rowCount, rowIdCount: rowCount };
  const changeset = await tx.changeset.create({
    data: {
      tableId,
      version,
      kind: 'import',
      summary: `Imported ${counted(rowCount, 'row')} from ${upload.name}`,
      authorId: run.requesterId,
      role,
      basedOn: 0,
      idempotencyKey: run.id,
      import: { create: { uploadId: upload.id, settings, notes, setAside, ...layout } },
    },
  });
  for (const [place, columnId] of columnIds.entries()) {
    await storeColumn(tx, { parts: 'ColumnPart', tableId, version, columnId }, columns[place]);
  }
  await announceChangesets({ tx, appended: [changeset] });
  return tableId;
}

/**
 * Makes the table, or one for each of the input's sheets, and unless they join one, their dataset: all or nothing.
 * The run names the first.
 */
export async function publishImport(
  services: Services,
  run: Run,
  input: ImportInput,
  ...files: ReadFile[]
): Promise<void> {
  const runs = await publishRun(services, run, async (tx) => {
    // Someone who works alone holds every role.
    const memberships = { create: ALL_ROLES.map((role) => ({ role, userId: run.requesterId })) };
    const datasetId =
      run.datasetId ?? (await tx.dataset.create({ data: { name: input.name, memberships } })).id;
    const { from, settings } = input;
    if (from && !run.datasetId)
      await tx.connectionGrant.create({
        data: { connectionId: from.connectionId, datasetId, canWrite: false },
      });
    const learning = [];
    for (const [place, { name }] of (input.sheets ?? [input]).entries()) {
      const tableId = await addTable(tx, run, input, { name, datasetId }, files[place]);
      if (place === 0) await tx.run.update({ where: { id: run.id }, data: { tableId } });
      if (from) await tx.tableSource.create({ data: { ...from, tableId, settings } });
      learning.push(...(await requestLearning(tx, run.requesterId, tableId)));
    }
    return learning;
  });
  for (const next of runs ?? []) services.queue.wake(next);
}
