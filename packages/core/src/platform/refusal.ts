export type RefusalCode =
  | 'unauthenticated'
  | 'forbidden'
  | 'notFound'
  | 'methodNotAllowed'
  | 'invalid'
  | 'tooLarge'
  | 'tooMany'
  | 'conflict';

/** A request that cannot be met, with a message for the person who made it. Anything else thrown is a fault. */
export class Refusal extends Error {
  override name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
    /** For the response that carries it. */
    readonly headers: Record<string, string> = {},
    /** The part of the input that is at fault, for a form to show it there. */
    readonly field?: string,
  ) {
    super(message);
  }
}

/** For a request that was under way at the time. */
export const datasetGone = () => new Refusal('notFound', 'This dataset has been deleted.');
