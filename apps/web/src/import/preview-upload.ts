import { type Context, openUpload, Refusal } from '@emend/core';
import { preview } from '@emend/core/plain-words';
import { type CsvSettings, FileError, readCsv, readingSettingsSchema } from '@emend/formats';
import { columnTitle, rowAt } from '@emend/table';

const PREVIEW_ROWS = 50;

/** The top of an uploaded file as the import would read it, or why it cannot be read so. */
export async function previewUpload(
  context: Context,
  input: { uploadId: string; settings: Partial<CsvSettings> },
) {
  const { bytes, ...file } = await openUpload(context, input);
  const chosen = readingSettingsSchema.safeParse(input.settings);
  if (!chosen.success) throw new Refusal('invalid', chosen.error.issues[0].message);
  try {
    const { table, settings, notes } = await readCsv(bytes, { settings: chosen.data, maxRows: PREVIEW_ROWS });
    const reading = {
      settings,
      notes,
      titles: table.header.map((_, position) => columnTitle(table.header, position)),
      rows: Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row).map(preview)),
    };
    return { file, reading, problem: null };
  } catch (error) {
    if (error instanceof FileError) return { file, reading: null, problem: error.message };
    throw error;
  }
}
