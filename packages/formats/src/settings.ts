import { z } from 'zod';
import { EDITION, ENCODINGS, QUOTINGS, READ_FORMATS, VALID_SEPARATOR } from './choices';
import { LIMITS } from './limits';

export {
  COMMA_AND_SPACE,
  ENCODINGS,
  FORMATS,
  type Format,
  QUOTINGS,
  READ_FORMATS,
  SEPARATORS,
  XLSM,
} from './choices';
export { LIMITS } from './limits';

const csvSettingsSchema = z.object({
  separator: z
    .string()
    .regex(VALID_SEPARATOR, 'The separator must be one character, and not a quote or a line break'),
  /** Never detected: left out, it is `double`. */
  quoting: z
    .enum(
      QUOTINGS.map(({ value }) => value),
      'Emend cannot read these quotes',
    )
    .optional(),
  encoding: z
    .string()
    .refine(
      (name): boolean => ENCODINGS.some(({ value }) => value === name),
      'Emend cannot read this encoding',
    ),
  /** From 1, counting every line of the file, or every row of the sheet. 0 if there is no header. */
  headerLine: z.int().min(0).max(LIMITS.headerLine),
});

export type CsvSettings = z.infer<typeof csvSettingsSchema>;

/** How a file is read. A reader works out those that are left out, and ignores those of other formats. */
export const readingSettingsSchema = csvSettingsSchema
  .extend({
    format: z.enum(READ_FORMATS, 'Emend cannot read this format'),
    /** A workbook's sheet, by name. */
    sheet: z.string().min(1).max(255),
  })
  .partial();

export type ReadingSettings = z.infer<typeof readingSettingsSchema>;

/** As a reading gave them, to be kept with the file. Those of version 0.1 name no edition. */
export const storedSettingsSchema = readingSettingsSchema.extend({
  edition: z.literal(EDITION, 'The file was read by a later version of Emend').optional(),
});

export type StoredSettings = z.infer<typeof storedSettingsSchema>;
