import type { Factor } from '@emend/table';

export interface Suggestion {
  readonly value: string;
  /** A relative frequency, above 0 and at most 1. */
  readonly score: number;
  /** How many cells stand behind it. */
  readonly count: number;
  /** Names the edit that a value corrector made, since each has a record of its own. */
  readonly edit?: string;
}

export interface Account {
  readonly reason: string;
  readonly pattern: string;
  /** The pattern to use if the column turns out to have too many. */
  readonly broadPattern: string;
}

/** One of Baran's models of where a right value may come from. */
export interface Corrector {
  /** Correctors of one kind draw on much the same evidence, so their support does not add up. */
  readonly kind: 'value' | 'vicinity' | 'domain';
  /** How often it is expected to be right, before any label has tested it. */
  readonly prior: number;
  /** It offers what labelled cells of this column with the very same value were corrected to. */
  readonly repeatsLabels?: boolean;
  readonly factor?: Factor;
  readonly groupColumns?: readonly number[];
  /** Best first. When `blind`, as if the row had not been labelled. */
  suggest(row: number, blind: boolean): readonly Suggestion[];
  explain(row: number, suggestion: Suggestion): Account;
}

export const NONE: readonly Suggestion[] = [];

const MAX_SUGGESTIONS = 3;

/** The few that are worth offering. It sorts what it is given. */
export const commonestOf = (all: Suggestion[]): Suggestion[] =>
  all.length < 2 ? all : all.sort((a, b) => b.count - a.count).slice(0, MAX_SUGGESTIONS);

/** The commonest values, with their shares of `total`. */
export const topSuggestions = (counts: readonly (readonly [string, number])[], total: number): Suggestion[] =>
  commonestOf(counts.map(([value, count]) => ({ value, count, score: count / total, edit: undefined })));
