import { encodeColumn, type Table } from '@emend/table';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { ALL_ROLES } from '../../access/permissions';
import type { Run } from '../../generated/client';
import { publishRun } from '../../platform/runs/lease';
import { DEFAULT_METHOD } from '../../platform/runs/methods';
import { requestLearning } from '../../platform/runs/request-run';
import type { Services } from '../../platform/services/services';
import { uploadedBytes } from './open-upload';
import { importInputSchema } from './start-import';
import { addColumns, storeColumn } from './store-columns';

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
    bytes: uploadedBytes(services, upload.id),
  };
}

export type ImportInput = Awaited<ReturnType<typeof readImportInput>>;

/** Makes the table, its ledger's first entry and, unless it joins one, its dataset: all or nothing. */
export async function publishImport(
  services: Services,
  run: Run,
  { name, isReference, role, upload }: ImportInput,
  { table, settings, notes, setAside }: ReadFile,
): Promise<void> {
  const encoded = table.columns.map((column) => encodeColumn(column));
  const { requesterId, datasetId } = run;
  const { header, rowCount } = table;
  const version = 1;
  const runs = await publishRun(services, run, async (tx) => {
    // Someone who works alone holds every role.
    const memberships = { create: ALL_ROLES.map((role) => ({ role, userId: requesterId })) };
    const dataset = datasetId ? { connect: { id: datasetId } } : { create: { name, memberships } };
    const { id: tableId } = await tx.table.create({
      data: { name, isReference, version, method: DEFAULT_METHOD, dataset },
    });
    const columnIds = await addColumns(tx, tableId, header);
    const layout = { headers: [...header], columnIds, rowCount, rowIdCount: rowCount };
    await tx.changeset.create({
      data: {
        tableId,
        version,
        kind: 'import',
        summary: `Imported ${counted(rowCount, 'row')} from ${upload.name}`,
        authorId: requesterId,
        role,
        basedOn: 0,
        idempotencyKey: run.id,
        import: { create: { uploadId: upload.id, settings, notes, setAside, ...layout } },
      },
    });
    for (const [place, columnId] of columnIds.entries()) {
      await storeColumn(tx, { tableId, version, columnId }, encoded[place]);
    }
    await tx.run.update({ where: { id: run.id }, data: { tableId } });
    return requestLearning(tx, requesterId, tableId);
  });
  for (const next of runs ?? []) services.queue.wake(next);
}
