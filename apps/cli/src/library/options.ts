import { COLUMN_MODES, type ColumnSettings, TYPE_NAMES } from '@emend/values/settings';
import { z } from 'zod';
import { MAXIMA } from '../run';
import { isRecord } from './rows';
import type { ColumnType, Reply, Row } from './types.js';

// Strict, because a misspelt `corrections` would otherwise vouch for the very cells that it corrects.
const answer = z.strictObject({
  // Its values are checked as cells are. `z.record` would drop a column named __proto__.
  corrections: z
    .custom<Row>(isRecord, 'Invalid input: expected an object of right values by column')
    .optional(),
  wrong: z.array(z.string()).optional(),
  unsure: z.array(z.string()).optional(),
});

const column = z.strictObject({
  type: z.enum(TYPE_NAMES satisfies ColumnType[]).optional(),
  style: z.string().optional(),
  mode: z.enum(COLUMN_MODES).optional(),
});

const options = z.strictObject({
  labels: z.array(answer.extend({ row: z.int().min(0) })).optional(),
  ask: z.function().optional(),
  maxLabels: z.int().min(0).max(MAXIMA.labels).optional(),
  minConfidence: z.number().min(0).max(1).optional(),
  columns: z.custom(isRecord, 'Invalid input: expected an object of settings by column').optional(),
  seed: z.int().min(0).max(MAXIMA.seed).optional(),
  threads: z.int().min(1).max(MAXIMA.threads).optional(),
  withRecipe: z.boolean().optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

function parse<Output>(schema: z.ZodType<Output>, value: unknown, place: string): Output {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ code, path, message }] = error.issues;
  const Refusal = code === 'too_small' || code === 'too_big' ? RangeError : TypeError;
  throw new Refusal(`${[place, z.core.toDotPath(path)].filter(Boolean).join('.')}: ${message}.`);
}

export function checkOptions(given: unknown): void {
  parse(options, given, 'options');
}

export function checkCheckOptions(given: unknown): void {
  parse(z.strictObject({ afterSteps: z.boolean().optional() }), given, 'options');
}

export const checkColumn = (given: unknown, place: string): ColumnSettings => parse(column, given, place);

export function checkReply(reply: unknown, place: string): Reply {
  if (reply === 'skip' || reply === 'stop') return reply;
  if (isRecord(reply)) return parse(answer, reply, place);
  throw new TypeError(`${place} must give an object, 'skip' or 'stop'. For a row that is right, give {}.`);
}
