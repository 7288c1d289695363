import { valueAt } from '@emend/table';
import type { ProgramWork } from '../../cleaning/factors/programs';
import { type Entry, replayCell } from '../../ledger/replay';
import { type ColumnSnapshot, stateAt } from '../../ledger/snapshot/column-snapshot';
import type { ColumnHead, TableHead } from '../../platform/table/head';
import { rowsForPrograms, rowsToSearch } from '../agents/asked-rows';
import { type DatasetState, type Need, needsInColumn, setupOf } from '../routing/find-needs';
import type { LiveJob, Picks } from '../routing/live-jobs';

const BLANK = {
  personId: null,
  isVerdict: false,
  factorSetId: null,
  confidence: null,
  before: null,
  pattern: null,
};

/** One column of a job, played through on a copy of its ledger by the rules that will route the real thing. */
export class Rehearsal {
  private readonly decided;
  readonly snapshot: ColumnSnapshot;
  private version: number;

  constructor(
    private job: LiveJob,
    readonly table: TableHead,
    readonly column: ColumnHead,
    snapshot: ColumnSnapshot,
  ) {
    this.decided = snapshot.decided.copy();
    this.snapshot = { ...snapshot, decided: this.decided };
    this.version = snapshot.version;
  }

  /** Once the programs have answered. */
  needs(dataset: DatasetState, repairedUpTo = Number.POSITIVE_INFINITY): Need[] {
    const { job, table, column, snapshot } = this;
    const setup = {
      ...setupOf(dataset, job, table, column),
      isDetecting: false,
      repairedUpTo,
    };
    return needsInColumn(setup, { job, table, column, snapshot });
  }

  pick(picks: Picks): void {
    this.job = { ...this.job, picks };
  }

  /** The rows that a program would be asked about now. */
  asked(dataset: DatasetState, work: ProgramWork): Uint32Array {
    return work === 'detect'
      ? rowsToSearch(this.job.cells.get(this.column.id), this.snapshot)
      : rowsForPrograms(this.needs(dataset, -1), this.column.id);
  }

  /** A program's word on a cell, unless the cell is outside the job or a person has vouched for it. */
  playProgram(row: number, entry: Pick<Entry, 'kind'> & Partial<Entry>): void {
    const { vouch, flags } = stateAt(this.snapshot, row);
    const isAsked = entry.kind === 'flagged' || this.job.detectors.length === 0 || flags.length > 0;
    if (this.job.cells.get(this.column.id)?.[row] && !vouch && isAsked) this.play(row, entry);
  }

  play(row: number, entry: Pick<Entry, 'kind'> & Partial<Entry>): void {
    const { value, history } = stateAt(this.snapshot, row);
    const version = ++this.version;
    const played = {
      ...BLANK,
      version,
      value,
      before: value,
      repairVersion: version,
      jobRunIds: [this.job.id],
      ...entry,
    };
    const base = valueAt(this.snapshot.imported, row);
    this.decided.set(row, replayCell(base, [...history, played]), base);
  }
}
