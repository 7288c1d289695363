import { type SortedRows, sizesOf, sortByGroup, type Table, textsOf } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { sharedCopy, sharedWords } from '@emend/table/shared-memory';
import { isKey } from '../context/column-counts';
import { type DeletionIndex, indexDeletions } from '../text/deletion-index';
import type { ValueSummary } from './value-summary';

/** A column's summary, with the indexes by which its values and their rows are found. Arrays are by code. */
export interface ValueProfile extends ValueSummary {
  /** Tells it from others, since a thread gets a new copy with every task. */
  readonly id: number;
  readonly counts: Uint32Array;
  /** The rows, value by value. A key has no need of them. */
  readonly byValue: SortedRows | undefined;
  /** The most frequent values other than nulls, commonest first. */
  readonly frequent: readonly number[];
  /** The commonest value, if it fills much of the column, or −1. */
  readonly usual: number;
  readonly deletions: DeletionIndex;
}

/** By column. A task is given only those of the columns that it reads. */
export type Profiles = Readonly<Record<number, ValueProfile>>;

const MAX_FREQUENT = 60;
const FREQUENT_COUNT = 4;
const FREQUENT_SHARE = 1 / 500;
const USUAL_SHARE = 0.2;

/** A summary that another process made has come as a copy. */
const shared = (words: Uint32Array) =>
  words.buffer instanceof SharedArrayBuffer ? words : sharedCopy(words);

/** Linear in the rows and in the text of the distinct values. */
export function profileValues(
  { columns, rowCount }: Table,
  { id, column, summary }: { id: number; column: number; summary: ValueSummary },
): ValueProfile {
  const values = textsOf(columns[column]);
  const groups = { of: columns[column].codes, count: values.length };
  const byValue = isKey(values.length, rowCount) ? undefined : sortByGroup(groups, sharedWords);
  const counts = byValue?.counts ?? sizesOf(groups, sharedWords);
  const repeated: number[] = [];
  for (let code = 0; code < values.length; code++) if (counts[code] > 1) repeated.push(code);
  repeated.sort((a, b) => counts[b] - counts[a]);
  const filled = repeated.filter((code) => !hasBit(summary.nulls, code));
  const minFrequent = Math.max(FREQUENT_COUNT, FREQUENT_SHARE * rowCount);
  const { type, nullCount, usualNull, novelty, commonForms, rarity, numbers } = summary;
  // Spread would give each profile a hidden class of its own, and the code that reads them would be compiled for each.
  return {
    id,
    type,
    nulls: shared(summary.nulls),
    nullCount,
    usualNull,
    novelty,
    characters: shared(summary.characters),
    commonForms,
    rarity,
    numbers,
    misfits: shared(summary.misfits),
    words: summary.words && shared(summary.words),
    counts,
    byValue,
    frequent: filled.slice(0, MAX_FREQUENT).filter((code) => counts[code] >= minFrequent),
    usual: repeated.length > 0 && counts[repeated[0]] > USUAL_SHARE * rowCount ? repeated[0] : -1,
    deletions: indexDeletions(values, filled),
  };
}
