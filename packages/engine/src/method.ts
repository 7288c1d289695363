import type { ColumnFindings, LabelledRow, Table } from '@emend/table';
import type { ColumnSettings } from '@emend/values';
import type { CheckedRule } from './profile/checked-rule';
import type { Reference } from './profile/references';
import type { Scheduler } from './threads/scheduler';

export interface Progress {
  /** In plain words: "Running strategies". */
  readonly stage: string;
  /** Of the whole call, from 0 to 1. */
  readonly fraction: number;
}

/** How a caller follows and stops one call. An aborted call rejects, and leaves the cleaner usable. */
export interface Watch {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface CleanerOptions {
  readonly seed: number;
  /** The rows that a person means to label. More or fewer may come. */
  readonly budget: number;
  readonly scheduler: Scheduler;
  /** For each column, the rows that are wrong. Given these, a method only repairs. */
  readonly knownErrors?: readonly (readonly number[])[];
  readonly references?: readonly Reference[];
  readonly rules?: readonly CheckedRule[];
  /** What people have said of each column. */
  readonly columns?: readonly (ColumnSettings | undefined)[];
  /** Labels may be mistaken: where those of similar cells disagree, go by the majority. */
  readonly fallibleLabels?: boolean;
}

export interface RowRequest {
  readonly count: number;
  /** Rows that were skipped, or that someone is labelling now. */
  readonly exclude?: readonly number[];
}

/**
 * A method at work on one table. Each answer depends only on the table, the options and the labels given
 * to that call: never on earlier calls or on the number of threads. Calls may overlap.
 */
export interface Cleaner {
  /** The rows most worth labelling next, chosen to differ from one another. Fewer when rows run out. */
  nextRows(labels: readonly LabelledRow[], request: RowRequest, watch?: Watch): Promise<number[]>;
  /**
   * Findings for each column. Labels stand: a corrected cell is flagged and proposed with confidence 1. Where `only`
   * one column is wanted, its findings are the same, and the others' may be left empty.
   */
  clean(labels: readonly LabelledRow[], watch?: Watch, only?: number): Promise<ColumnFindings[]>;
}

export interface Method {
  /** Cleaning `only` one column takes about that column's share of the work. */
  readonly cleansByColumn?: boolean;
  /** How many rows it asks about in all, when `budget` is for each of its stages. */
  rowsToLabel(options: Pick<CleanerOptions, 'budget' | 'knownErrors'>): number;
  /** Returns at once. Work that labels cannot change is done on first use, and kept. */
  open(table: Table, options: CleanerOptions): Cleaner;
}
