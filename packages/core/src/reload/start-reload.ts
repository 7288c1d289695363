import { z } from 'zod';
import { columnOf } from '../snapshot/head';
import { openUpload } from '../uploads/open-upload';
import { importInputSchema, requestImport } from '../uploads/start-import';
import { defineUseCase, field } from '../use-case';
import { authoriseReload, reloadSchema } from './reload-request';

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
    for (const id of reload.mapping) if (typeof id === 'number') columnOf(table, id);
    await openUpload(context, { uploadId });
    const input = { name: table.name, settings, role, reload };
    return requestImport(context, { uploadId, tableId, input });
  },
);
