import { type Flag, type Proposal, valueAt } from '@emend/table';
import { sightChangedAt } from '../access/withheld';
import type { Services } from '../services/services';
import { type ColumnSnapshot, readColumn } from '../snapshot/column-snapshot';
import type { TableHead } from '../snapshot/head';
import { loadedAt } from '../snapshot/loads';
import { type FindingsByRow, NO_FINDINGS, readFindings } from './read-findings';

export const CELL_STATUSES = ['proposed', 'flagged', 'repaired', 'confirmed'] as const;
export type CellStatus = (typeof CELL_STATUSES)[number];

/** A column as people see it: what they have decided, laid over what a run has found. */
export class ColumnView {
  constructor(
    readonly snapshot: ColumnSnapshot,
    readonly findings: FindingsByRow,
  ) {}

  valueAt(row: number): string {
    return valueAt(this.snapshot.current, row);
  }

  /** Runs read the imported values, so their findings go stale when a cell is written or vouched for. */
  private isOpen(row: number): boolean {
    const state = this.snapshot.decided.get(row);
    return !state || (state.verdict !== 'right' && state.value === valueAt(this.snapshot.imported, row));
  }

  openFlag(row: number): Flag | undefined {
    return this.isOpen(row) ? this.findings.flags.get(row) : undefined;
  }

  openProposal(row: number): Proposal | undefined {
    const proposal = this.findings.proposals.get(row);
    if (!proposal || !this.isOpen(row)) return undefined;
    return this.snapshot.decided.get(row)?.rejected.includes(proposal.after) ? undefined : proposal;
  }

  openProposals(): Proposal[] {
    return [...this.findings.proposals.values()].filter(({ row }) => this.openProposal(row));
  }

  statusAt(row: number): CellStatus | null {
    const state = this.snapshot.decided.get(row);
    if (state?.proposals.length || this.openProposal(row)) return 'proposed';
    if (state?.flags.length || state?.verdict === 'wrong' || this.openFlag(row)) return 'flagged';
    if (this.valueAt(row) !== valueAt(this.snapshot.imported, row)) return 'repaired';
    return state?.verdict === 'right' ? 'confirmed' : null;
  }

  /** Every cell that has a status, in no particular order. */
  *statuses(): Generator<[row: number, status: CellStatus]> {
    for (const row of new Set([...this.findings.flags.keys(), ...this.snapshot.decided.keys()])) {
      const status = this.statusAt(row);
      if (status) yield [row, status];
    }
  }
}

export async function readColumnView(
  services: Services,
  table: TableHead,
  runId: string | null,
  columnId: number,
) {
  const [snapshot, findings] = await Promise.all([
    readColumn(services, table, columnId),
    readFindings(services, runId, columnId),
  ]);
  // Findings from before a column was hidden may quote it, and those of another file are about other values. New ones are on their way.
  const isOutdated =
    findings.version < sightChangedAt(table) || loadedAt(table.loads, findings.version) !== table.loadedAt;
  return new ColumnView(snapshot, isOutdated ? NO_FINDINGS : findings);
}

export const readColumnViews = (services: Services, table: TableHead, runId: string | null) =>
  Promise.all(table.columns.map(({ id }) => readColumnView(services, table, runId, id)));
