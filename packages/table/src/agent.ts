import type { Flag, Proposal } from './findings';
import type { LabelledRow } from './labels';
import type { Table } from './table';

/** What an agent is shown of one table. Columns that it may not read are there, but blank. */
export interface AgentView {
  /** Changes whenever anything here does, but for `current`, `cells`, `vouched` and `labels`. */
  readonly cacheKey: string;
  readonly seed: number;
  /** A byte a row, 0 for one that has left the table: it is no evidence, though its label is. By default, none has. */
  readonly present?: Uint8Array;
  readonly current: Table;
  /** What `labels` are about. */
  readonly imported: Table;
  readonly labels: readonly LabelledRow[];
  /** For each column, the rows that it is asked about, ascending. */
  readonly cells: readonly Uint32Array[];
  /** For each column, the rows whose values a person wrote or confirmed. */
  readonly vouched: readonly (readonly number[])[];
  /** What people have said of pairs of rows, oldest first. */
  readonly pairs?: readonly {
    readonly rows: readonly [number, number];
    readonly verdict: 'same' | 'different' | 'unsure';
  }[];
  /** Whether a detector pointed to `cells`, rather than their being all the cells of a job. */
  readonly areFlagged: boolean;
}

/** For each column. Whatever is about a cell that the agent was not asked about is dropped. */
export type AgentAnswer = readonly {
  readonly flags: readonly Flag[];
  readonly proposals: readonly Proposal[];
}[];

/** A black box that flags cells, proposes repairs or both, each with a reason, a confidence and its factors. */
export interface Agent<Watch = unknown> {
  detect?(view: AgentView, watch?: Watch): Promise<AgentAnswer>;
  repair?(view: AgentView, watch?: Watch): Promise<AgentAnswer>;
}
