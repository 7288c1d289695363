import { figure } from '@emend/text/words';
import { z } from 'zod';
import { Refusal } from './refusal';
import type { Services } from './services/services';

export interface Actor {
  readonly id: string;
  readonly name: string;
  readonly isAdmin: boolean;
}

export interface Context extends Services {
  readonly actor: Actor | null;
}

export interface SignedInContext extends Services {
  readonly actor: Actor;
}

/** A use-case is for someone signed in, parses its own input, and goes on to check its own permission. */
export function defineUseCase<Schema extends z.ZodType, Result>(
  schema: Schema,
  run: (context: SignedInContext, input: z.output<Schema>) => Promise<Result>,
) {
  return async ({ actor, ...services }: Context, input: z.input<Schema>): Promise<Result> => {
    if (!actor) throw new Refusal('unauthenticated', 'Sign in to continue.');
    const parsed = schema.safeParse(input);
    if (!parsed.success) {
      const [{ message, path }] = parsed.error.issues;
      throw new Refusal('invalid', message, {}, path[0]?.toString());
    }
    return run({ ...services, actor }, parsed.data);
  };
}

export const MAX_VALUE_LENGTH = 100_000;

const id = z.uuid('That link is not complete.');
const index = z.int32().nonnegative();
const text = z.string().trim().max(2000, 'Write at most 2,000 characters.');
/** The same key a second time gets the first answer, and changes nothing. */
const idempotencyKey = z.string().min(8).max(100);

/** The fields that use-cases have in common. */
export const field = {
  id,
  index,
  text,
  idempotencyKey,
  /** Says that the client has gone. */
  signal: z.instanceof(AbortSignal).optional(),
  cell: { columnId: index, row: index },
  /** `basedOn` is the version that the writer was looking at. */
  write: { tableId: id, basedOn: index, idempotencyKey },
  note: text.optional().transform((note) => note || undefined),
  value: z
    .string()
    .max(MAX_VALUE_LENGTH, `A value can have at most ${figure(MAX_VALUE_LENGTH)} characters.`)
    .refine((value) => value.isWellFormed(), 'The value holds half of a character.'),
  name: z.string().trim().min(1, 'Give it a name.').max(200, 'A name can have at most 200 characters.'),
};
