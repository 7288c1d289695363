import { figure } from '@emend/text';
import { z } from 'zod';

/** A fix that cannot run, with a message for the person who asked for it. */
export class FixError extends Error {}

/** The distinct values of a column, and how many cells hold each. */
export type ValueCounts = ReadonlyMap<string, number>;

export const MAX_VALUE_LENGTH = 100_000;

const text = (maxLength: number, what: string) =>
  z
    .string()
    .max(maxLength, `${what} can have at most ${figure(maxLength)} characters.`)
    .refine((given) => given.isWellFormed(), `${what} holds half of a character.`);

const value = text(MAX_VALUE_LENGTH, 'A value');

/** An example whose two sides are equal shows a value that must stay. */
export const examplesSchema = z
  .array(z.object({ before: value, after: value }))
  .max(10, 'Give at most 10 examples.');

const mergesSchema = z
  .array(z.object({ from: z.array(value), to: value }))
  .max(5000, 'Merge at most 5,000 groups at a time.')
  .refine((merges) => {
    const spellings = merges.flatMap(({ from }) => from);
    return new Set(spellings).size === spellings.length;
  }, 'A spelling can be in only one group.');

/** A fix says what becomes of each value, whichever cell holds it. */
export const fixSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('identical'), from: value, to: value }),
  z.object({
    kind: z.literal('replace'),
    find: text(1000, 'The text to find'),
    replacement: text(1000, 'The replacement'),
    isPattern: z.boolean().default(false),
    matchesCase: z.boolean().default(false),
    isWholeCell: z.boolean().default(false),
  }),
  z.object({ kind: z.literal('spaces'), where: z.enum(['ends', 'everywhere']) }),
  z.object({ kind: z.literal('case'), to: z.enum(['lower', 'upper', 'title', 'sentence']) }),
  z.object({
    kind: z.literal('merge'),
    merges: mergesSchema,
    /** With one, the spellings are items of lists. */
    separator: text(100, 'A separator').min(1, 'Give a separator.').optional(),
  }),
  z.object({
    kind: z.literal('example'),
    examples: examplesSchema,
    /** The key of one of the rules that the examples teach. */
    rule: z.string(),
  }),
]);

export type Fix = z.output<typeof fixSchema>;
export type FixOf<Kind extends Fix['kind']> = Extract<Fix, { kind: Kind }>;
export type Example = z.output<typeof examplesSchema>[number];
