import { type ReadingSettings, readingSettingsSchema } from '@emend/formats/settings';
import type { z } from 'zod';

/** One of several sheets to import. Each has its own header row. */
export const sheetChoiceSchema = readingSettingsSchema
  .pick({ sheet: true, headerLine: true })
  .required({ sheet: true });

export type SheetChoice = z.infer<typeof sheetChoiceSchema>;

/** As `startImport` takes it. `settings` are the file's. */
export const tableOfSheet = (
  { name, ...own }: SheetChoice & { name?: string },
  settings: ReadingSettings,
) => ({
  name: name ?? own.sheet,
  settings: { ...settings, ...own },
});
