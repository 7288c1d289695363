import { type Flag, type Proposal, SURE, valueAt } from '@emend/table';
import { sightChangedAt } from '../../access/withheld';
import type { CellState } from '../../ledger/replay';
import { type ColumnSnapshot, readColumn } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import { loadedAt } from '../../platform/table/loads';
import { type FindingsByRow, NO_FINDINGS, readFindings } from './read-findings';

export const CELL_STATUSES = ['proposed', 'flagged', 'repaired', 'confirmed'] as const;
export type CellStatus = (typeof CELL_STATUSES)[number];

interface ColumnSummary {
  /** The rows whose cells have each status, in no particular order. */
  readonly rows: Record<CellStatus, number[]>;
  /** In the run's list of proposals, of those that are open. */
  readonly openPlaces: Uint32Array;
  /** How many of those are sure. */
  readonly sureCount: number;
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
  private isOpen(row: number, state: CellState | undefined): boolean {
    return !state || (state.verdict !== 'right' && state.value === valueAt(this.snapshot.imported, row));
  }

  openFlag(row: number): Flag | undefined {
    return this.isOpen(row, this.snapshot.decided.get(row)) ? this.findings.flags.get(row) : undefined;
  }

  private isProposalOpen(place: number): boolean {
    if (place < 0) return false;
    const { proposals } = this.findings;
    const row = proposals.rows[place];
    const state = this.snapshot.decided.get(row);
    return !state || (this.isOpen(row, state) && !state.rejected.includes(proposals.field('after', place)));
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

  /** In the run's list of proposals, of the open ones that are sure and keep the cell's meaning. */
  sureTidyingPlaces(): Uint32Array {
    const { proposals } = this.findings;
    return this.summary().openPlaces.filter(
      (place) => proposals.field('isTidying', place) && proposals.field('confidence', place) >= SURE,
    );
  }

  statusAt(row: number): CellStatus | null {
    const { flags, proposals } = this.findings;
    const state = this.snapshot.decided.get(row);
    const isOpen = this.isOpen(row, state);
    if (state?.proposals.length || (isOpen && this.isProposalOpen(proposals.placeOf(row)))) return 'proposed';
    if (state?.flags.length || state?.verdict === 'wrong') return 'flagged';
    if (isOpen && flags.placeOf(row) >= 0) return 'flagged';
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

  /** One pass along both lists, as they ascend. Only the decided cells need a closer look. */
  private summarise(): ColumnSummary {
    const [flagged, proposed] = [this.findings.flags.rows, this.findings.proposals.rows];
    const { decided } = this.snapshot;
    const rows: ColumnSummary['rows'] = { proposed: [], flagged: [], repaired: [], confirmed: [] };
    let next = 0;
    for (const row of flagged) {
      while (next < proposed.length && proposed[next] < row) next++;
      if (!decided.has(row)) (proposed[next] === row ? rows.proposed : rows.flagged).push(row);
    }
    for (const row of decided.keys()) {
      const status = this.statusAt(row);
      if (status) rows[status].push(row);
    }
    const openPlaces = new Uint32Array(proposed.length);
    let [openCount, sureCount] = [0, 0];
    for (let place = 0; place < proposed.length; place++) {
      if (!this.isProposalOpen(place)) continue;
      openPlaces[openCount++] = place;
      if (this.findings.proposals.field('confidence', place) >= SURE) sureCount++;
    }
    return { rows, openPlaces: openPlaces.subarray(0, openCount), sureCount };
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
  // Those from before its settings changed may be in another style, or go further than its mode allows.
  const isOutdated =
    findings.version < Math.max(sightChangedAt(table), columnOf(table, columnId).settingsSince) ||
    loadedAt(table.loads, findings.version) !== table.loadedAt;
  return new ColumnView(snapshot, isOutdated ? NO_FINDINGS : findings);
}

export const readColumnViews = (services: Services, table: TableHead, runId: string | null) =>
  Promise.all(table.columns.map(({ id }) => readColumnView(services, table, runId, id)));
