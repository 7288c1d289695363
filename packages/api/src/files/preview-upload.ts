import { type Context, openUpload, Refusal } from '@emend/core';
import { preview } from '@emend/core/plain-words';
import { FileError, type ReadingSettings, readingSettingsSchema, readTable } from '@emend/formats';
import { columnTitle, rowAt } from '@emend/table';
import { z } from 'zod';
import { type EarlierImport, earlierImportSchema, MAX_EARLIER_IMPORTS } from './earlier-import';
import { recallSettings } from './recall-settings';

const PREVIEW_ROWS = 50;

const choicesSchema = z.object({
  settings: readingSettingsSchema.optional(),
  earlier: z.array(earlierImportSchema).max(MAX_EARLIER_IMPORTS).default([]),
});

/**
 * The top of an uploaded file as the import would read it, or why it cannot be read so. Until `settings` are
 * chosen, those of the first of the `earlier` imports that fits the file are used.
 */
export async function previewUpload(
  context: Context,
  input: { uploadId: string; settings?: ReadingSettings; earlier?: EarlierImport[] },
) {
  const { name, byteLength } = await openUpload(context, input);
  const choices = choicesSchema.safeParse(input);
  if (!choices.success) throw new Refusal('invalid', choices.error.issues[0].message);
  const open = async () => (await openUpload(context, input)).bytes;
  const read = async (settings: ReadingSettings) =>
    readTable(await open(), { name, size: byteLength, settings, maxRows: PREVIEW_ROWS }).catch((error) => {
      if (error instanceof FileError) return error;
      throw error;
    });

  const { settings, earlier } = choices.data;
  const first = await read(settings ?? {});
  const recalled = settings ? undefined : await recallSettings(earlier, { detected: first, read, open });
  const result = recalled?.reading ?? first;
  const outcome = {
    file: { name, byteLength },
    /** To import with. */
    settings: settings ?? recalled?.settings ?? {},
    recalledFrom: recalled?.fileName ?? null,
  };
  if (result instanceof FileError)
    return { ...outcome, ...result.found, reading: null, problem: result.message };
  const { table, notes, sheets } = result;
  const reading = {
    settings: result.settings,
    notes,
    header: [...table.header],
    titles: table.header.map((_, position) => columnTitle(table.header, position)),
    rows: Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row).map(preview)),
  };
  return { ...outcome, format: result.settings.format, sheets, reading, problem: null };
}
