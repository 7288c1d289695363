import { parseAsBoolean, parseAsInteger, parseAsString } from 'nuqs';
import type { Input } from '@/server/calls';

/** A figure as its address names it. `since` and `until` are a slice of a trend, within the period. */
export type Figure = Omit<Input<'listFigureCells'>, keyof Input<'getReliability'> | 'after' | 'limit'> & {
  since?: string;
  until?: string;
};

export const figureParams = {
  show: parseAsString,
  work: parseAsString,
  method: parseAsString,
  isRight: parseAsBoolean,
  factorId: parseAsInteger,
  userId: parseAsString,
  tableId: parseAsString,
  columnId: parseAsInteger,
  jobRunId: parseAsString,
  age: parseAsInteger,
  since: parseAsString,
  until: parseAsString,
} satisfies Record<keyof Figure, unknown>;
