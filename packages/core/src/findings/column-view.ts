import { type Flag, type Proposal, valueAt } from '@emend/table';
import { sightChangedAt } from '../access/withheld';
import type { Services } from '../services/services';
import { type ColumnSnapshot, readColumn } from '../snapshot/column-snapshot';
import type { TableHead } from '../snapshot/head';
import { loadedAt } from '../snapshot/loads';
import { type FindingsByRow, NO_FINDINGS, readFindings } from './read-findings';

export const CELL_STATUSES = ['proposed', 'flagged', 'repaired', 'confirmed'] as const;
export type CellStatus = (typeof CELL_STATUSES)[number];

interface ColumnSummary {
  /** The rows whose cells have each status, in no particular order. */
  readonly rows: Record<CellStatus, number[]>;
  /** In the run's list of proposals, of those that are open. */
  readonly openPlaces: Uint32Array;
}

/** By a run's findings for a column, and then by the column's decisions. */
const summaries = new WeakMap<object, WeakMap<object, ColumnSummary>>();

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

  private isProposalOpen(place: number): boolean {
    const { proposals } = this.findings;
    const row = proposals.rows[place];
    if (place < 0 || !this.isOpen(row)) return false;
    return !this.snapshot.decided.get(row)?.rejected.includes(proposals.field('after', place));
  }

  openProposal(row: number): Proposal | undefined {
    const place = this.findings.proposals.placeOf(row);
    return this.isProposalOpen(place) ? this.findings.proposals.at(place) : undefined;
  }

  /** All of them, or those of one pattern. */
  openProposals(pattern?: string): Proposal[] {
    const { proposals } = this.findings;
    const places = this.summary().openPlaces.filter(
      (place) => pattern === undefined || proposals.field('pattern', place) === pattern,
    );
    return Array.from(places, (place) => proposals.at(place));
  }

  statusAt(row: number): CellStatus | null {
    const { flags, proposals } = this.findings;
    const state = this.snapshot.decided.get(row);
    if (state?.proposals.length || this.isProposalOpen(proposals.placeOf(row))) return 'proposed';
    if (state?.flags.length || state?.verdict === 'wrong') return 'flagged';
    if (this.isOpen(row) && flags.placeOf(row) >= 0) return 'flagged';
    if (state && state.value !== valueAt(this.snapshot.imported, row)) return 'repaired';
    return state?.verdict === 'right' ? 'confirmed' : null;
  }

  /** Worked out once, and kept while other columns are edited. */
  summary(): ColumnSummary {
    const { findings, snapshot } = this;
    const byDecisions = summaries.get(findings) ?? new WeakMap();
    summaries.set(findings, byDecisions);
    const summary = byDecisions.get(snapshot.decided) ?? this.summarise();
    byDecisions.set(snapshot.decided, summary);
    return summary;
  }

  private summarise(): ColumnSummary {
    const { flags, proposals } = this.findings;
    const { decided } = this.snapshot;
    const rows: ColumnSummary['rows'] = { proposed: [], flagged: [], repaired: [], confirmed: [] };
    for (const group of [flags.rows.filter((row) => !decided.has(row)), decided.keys()]) {
      for (const row of group) {
        const status = this.statusAt(row);
        if (status) rows[status].push(row);
      }
    }
    const openPlaces = proposals.rows.map((_, place) => place).filter((place) => this.isProposalOpen(place));
    return { rows, openPlaces };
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
  // Findings from before a column was hidden may quote it, and those of another file are about other values.
  const isOutdated =
    findings.version < sightChangedAt(table) || loadedAt(table.loads, findings.version) !== table.loadedAt;
  return new ColumnView(snapshot, isOutdated ? NO_FINDINGS : findings);
}

export const readColumnViews = (services: Services, table: TableHead, runId: string | null) =>
  Promise.all(table.columns.map(({ id }) => readColumnView(services, table, runId, id)));
