/** A stretch of a formula's text, in the units of a string's index. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A formula that cannot run, with a message for whoever wrote it, and the place at fault. */
export class FormulaError extends Error implements Span {
  readonly start: number;
  readonly end: number;

  constructor(message: string, { start, end }: Span) {
    super(message);
    this.start = start;
    this.end = end;
  }
}

/** Why a formula has no result for one row. It is not an Error, whose stack would cost more than the row. */
export class RowFailure {
  constructor(readonly reason: string) {}
}

export function fail(reason: string): never {
  throw new RowFailure(reason);
}
