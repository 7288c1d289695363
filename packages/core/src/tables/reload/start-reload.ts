import { z } from 'zod';
import { authorise } from '../../access/authorise';
import type { Prisma } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { ACTIVE } from '../../platform/runs/active';
import type { Transaction } from '../../platform/services/database';
import { asFiled, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { openUpload } from '../uploads/open-upload';
import { importInputSchema, isTrial, requestImport } from '../uploads/start-import';
import { authoriseReload, reloadSchema } from './reload-request';

/** A table reads one file at a time. A trial gives way, and a load does not. */
export async function takeTurn(tx: Transaction, tableId: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM "Table" WHERE id = ${tableId}::uuid FOR NO KEY UPDATE`;
  const where = { tableId, kind: 'import', state: ACTIVE } satisfies Prisma.RunWhereInput;
  if (!(await tx.run.findMany({ where })).every(isTrial)) {
    throw new Refusal('conflict', 'Another file is being loaded into this table. Try again when it is in.');
  }
  await tx.run.updateMany({ where, data: { state: 'cancelled', finishedAt: new Date() } });
}

/** Asks a worker to load a new file into a table, or only to say what that would do. */
export const startReload = defineUseCase(
  z.object({
    tableId: field.id,
    uploadId: field.id,
    settings: importInputSchema.shape.settings,
    reload: reloadSchema,
  }),
  async (context, { tableId, uploadId, settings, reload }) => {
    const { table, role } = await authoriseReload(context, tableId);
    if (reload.choices) await authorise(context, tableId, 'repair');
    for (const id of reload.mapping) if (typeof id === 'number') columnOf(asFiled(table), id);
    await openUpload(context, { uploadId });
    const input = { name: table.name, settings, role, reload };
    return requestImport(context, { uploadId, tableId, input }, (tx) => takeTurn(tx, tableId));
  },
);
