import type { Value } from './lexicon';

/** The sampler asks about each of its cells in every round. A whole column's are asked about once. */
const MAX_KEPT_SINGLETONS = 500;

/** Whether an answer about a value should join those that are `kept`, by code, because it may be asked for again. */
export const isWorthKeeping = (value: Value, kept: ReadonlyMap<number, unknown>): boolean =>
  value.count > 1 || kept.size < MAX_KEPT_SINGLETONS;
