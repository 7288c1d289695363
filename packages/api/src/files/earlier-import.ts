import { LIMITS, readingSettingsSchema } from '@emend/formats/settings';
import { z } from 'zod';

export const MAX_EARLIER_IMPORTS = 10;

/** How a file was read. The header that this gave tells whether another file is of the same kind. */
export const earlierImportSchema = z.object({
  fileName: z.string(),
  settings: readingSettingsSchema,
  header: z.array(z.string()).max(LIMITS.columns),
});

export type EarlierImport = z.infer<typeof earlierImportSchema>;
