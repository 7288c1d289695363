import { figure } from '@emend/text/words';
import { z } from 'zod';
import { preview } from '../../plain-words';
import { Refusal } from '../../platform/refusal';
import { MAX_VALUE_LENGTH } from '../../platform/use-case';

// What an outside agent sends. These are public: a field may be added or a limit raised, and nothing else.

export const LIMITS = {
  bodyBytes: 16 * 1024 ** 2,
  findings: 100_000,
  reason: 500,
  pattern: 200,
  message: 2000,
};

const atMost = (limit: number, what: string) => `can have at most ${figure(limit)} ${what}`;

const text = (limit: number) =>
  z
    .string('must be text')
    .max(limit, atMost(limit, 'characters'))
    .refine((value) => value.isWellFormed(), 'holds half of a character');

const words = (limit: number) => text(limit).trim().min(1, 'must not be blank');

const fields = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has no field called “${preview(issue.keys[0])}”`
        : 'must be an object',
  });

const SHARE = 'must be a number from 0 to 1';

const flag = {
  row: z.int('must be a whole number, as the cell gave it'),
  column: z.int('must be a column’s id'),
  confidence: z.number(SHARE).min(0, SHARE).max(1, SHARE),
  reason: words(LIMITS.reason),
};

export const flagSchema = fields(flag);
export const proposalSchema = fields({
  ...flag,
  value: text(MAX_VALUE_LENGTH),
  pattern: words(LIMITS.pattern).optional(),
});

export const failureSchema = fields({ message: words(LIMITS.message) });

/** Refuses with the first fault and its place: "proposals[3].confidence must be a number from 0 to 1." */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, name: string, at = '') {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new Refusal('invalid', `${path.length > 0 ? at + path.join('.') : name} ${message}.`);
}

/** The list is counted before any of it is looked into. */
export function listIn(body: unknown, name: 'flags' | 'proposals'): unknown[] {
  const list = (body as Record<string, unknown> | null)?.[name];
  if (!Array.isArray(list)) throw new Refusal('invalid', `This task’s answer is { "${name}": [...] }.`);
  if (list.length > LIMITS.findings) {
    throw new Refusal('tooLarge', `An answer ${atMost(LIMITS.findings, name)}.`);
  }
  parse(fields({ [name]: z.unknown() }), body, 'This task’s answer');
  return list;
}
