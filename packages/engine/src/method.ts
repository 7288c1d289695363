import type { ColumnFindings, LabelledRow, Table } from '@emend/table';
import type { ColumnSettings } from '@emend/values';
import type { Amendment } from './findings/amendment';
import type { Memory } from './memory';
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
  /** Lets cleaners of the same table and options share their work. By default each has its own. */
  readonly memory?: Memory;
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

/** All that it takes to clean or study one column, as plain data. */
export interface ColumnJob<Brief = unknown> {
  readonly column: number;
  /** The columns whose cells it needs, its own among them. */
  readonly reads: readonly number[];
  /** In any unit. The heaviest jobs start first. */
  readonly weight: number;
  /** What was learned from the labels and the other columns. The same brief on the same cells gives the same result. */
  readonly brief: Brief;
}

export interface ColumnResult<Notes = unknown> {
  readonly findings: ColumnFindings;
  /** Plain data for `gather`. */
  readonly notes?: Notes;
}

export interface Plan<Brief = unknown, Notes = unknown> {
  /** One for each column, in order. */
  readonly jobs: readonly ColumnJob<Brief>[];
  /** Given each job's notes, how its findings must change in the light of the others'. Most need not. */
  gather(notes: readonly (Notes | undefined)[]): readonly (Amendment | undefined)[];
}

/**
 * A method at work on one table. Each answer depends only on the table, the options and what is given
 * to that call: never on earlier calls or on the number of threads. Calls may overlap.
 */
export interface Planner<Brief = unknown, Notes = unknown, Study = unknown> {
  /** The rows most worth labelling next, chosen to differ from one another. Fewer when rows run out. */
  nextRows(labels: readonly LabelledRow[], request: RowRequest, watch?: Watch): Promise<number[]>;
  /**
   * Work that any plan will need, as jobs, so that other processes can do it first. Each round draws on those before it.
   * Round 0 is listed without reading a cell, and an empty round is the last.
   */
  studies(round: number, watch?: Watch): Promise<readonly ColumnJob<Study>[]>;
  /** Does one of those, as `cleanColumn` would a job, and shares what it finds through the memory. */
  study(job: ColumnJob<Study>): Promise<void>;
  plan(labels: readonly LabelledRow[], watch?: Watch): Promise<Plan<Brief, Notes>>;
  /** The job may come from another cleaner with the same options, and this one's table may be blank where the job does not read. */
  cleanColumn(job: ColumnJob<Brief>, watch?: Watch): Promise<ColumnResult<Notes>>;
}

export interface Cleaner extends Planner {
  /** Findings for each column. Labels stand: a corrected cell is flagged and proposed with confidence 1. */
  clean(labels: readonly LabelledRow[], watch?: Watch): Promise<ColumnFindings[]>;
}

export interface Method {
  /** How many rows it asks about in all, when `budget` is for each of its stages. */
  rowsToLabel(options: Pick<CleanerOptions, 'budget' | 'knownErrors'>): number;
  /** Returns at once. Work that labels cannot change is done on first use, and kept. */
  open(table: Table, options: CleanerOptions): Cleaner;
}
