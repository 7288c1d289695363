import { z } from 'zod';
import { field } from '../../platform/use-case';
import { destinationSchema } from '../write-backs/send-release';

function isTimeZone(timeZone: string): boolean {
  try {
    return /^[a-z]/i.test(new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}

const PERCENT = 'Give a whole percentage, from 0 to 100.';
const percent = z.int(PERCENT).min(0, PERCENT).max(100, PERCENT).default(20);

/** Stored, so fields may be added but not changed. */
export const settingsSchema = z.object({
  format: z.literal(1).default(1),
  every: z.enum(['hour', 'day', 'week', 'month']),
  /** Of an hourly schedule, only the minutes count. */
  time: z.iso.time({ precision: -1, error: 'Give a time such as 06:30.' }),
  /** From Monday. */
  weekday: z.int().min(1).max(7).default(1),
  /** Days that every month has. */
  day: z.union([z.int().min(1).max(28), z.literal('last')]).default(1),
  timeZone: z.string().max(100).refine(isTimeZone, 'Give a time zone such as Europe/Paris.'),
  maxRemovedPercent: percent,
  maxChangedPercent: percent,
  jobId: field.id.nullable().default(null),
  /** The bar for a release. Without one, nothing is published. */
  publish: z
    .object({
      needsNoTasks: z.boolean().default(true),
      needsNoBrokenRule: z.boolean().default(true),
      sendTo: destinationSchema.nullable().default(null),
    })
    .nullable()
    .default(null),
});

export type Settings = z.output<typeof settingsSchema>;
