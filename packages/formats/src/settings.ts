import { z } from 'zod';
import { ENCODINGS, VALID_SEPARATOR } from './choices';
import { LIMITS } from './limits';

export { ENCODINGS, SEPARATORS } from './choices';
export { LIMITS } from './limits';

export const csvSettingsSchema = z.object({
  separator: z
    .string()
    .regex(VALID_SEPARATOR, 'The separator must be one character, and not a quote or a line break'),
  encoding: z
    .string()
    .refine(
      (name): boolean => ENCODINGS.some(({ value }) => value === name),
      'Emend cannot read this encoding',
    ),
  /** From 1, counting every line of the file. */
  headerLine: z.int().min(1).max(LIMITS.headerLine),
});

export type CsvSettings = z.infer<typeof csvSettingsSchema>;
