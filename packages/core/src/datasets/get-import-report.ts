import { z } from 'zod';
import { authorise } from '../access/authorise';
import { preview } from '../plain-words';
import { setAsideSchema } from '../uploads/publish-import';
import { defineUseCase, field } from '../use-case';

const MAX_ROWS_SHOWN = 50;

/** What became of the file: rows read are rows loaded plus rows set aside. */
export const getImportReport = defineUseCase(
  z.object({ tableId: field.id }),
  async (context, { tableId }) => {
    const { table } = await authorise(context, tableId, 'browse');
    const { upload, notes, ...stored } = await context.db.import.findFirstOrThrow({
      where: { tableId },
      include: { upload: true },
    });
    const setAside = setAsideSchema.parse(stored.setAside);
    // These quote the file as it came, with all its columns.
    const isShown = table.hiddenColumns.length === 0;
    return {
      fileName: upload.name,
      loadedCount: table.rowCount,
      setAsideCount: setAside.length,
      setAside: setAside
        .slice(0, isShown ? MAX_ROWS_SHOWN : 0)
        .map(({ line, fields }) => ({ line, text: preview(fields.join(' | ')) })),
      notes: isShown ? notes : [],
    };
  },
);
