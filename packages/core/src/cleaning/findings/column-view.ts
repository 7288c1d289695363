import { type FindingList, type Flag, listFindings, type Proposal, SURE, valueAt } from '@emend/table';
import { visibilityChangedAt } from '../../access/withheld';
import type { CellState } from '../../ledger/replay';
import { type ColumnSnapshot, readColumn } from '../../ledger/snapshot/column-snapshot';
import type { DecidedCells } from '../../ledger/snapshot/decided-cells';
import { CHANGED, FLAGGED, marksOf, PROPOSED, REJECTS, RIGHT } from '../../ledger/snapshot/marks';
import type { Services } from '../../platform/services/services';
import { columnOf, rebasedAt, type TableHead } from '../../platform/table/head';
import { type JobProposals, readJobProposals } from './job-proposals';
import { countSure } from './pattern-totals';
import { type FindingsByRow, NO_FINDINGS, readFindings } from './read-findings';

export const CELL_STATUSES = ['proposed', 'flagged', 'repaired', 'confirmed'] as const;
export type CellStatus = (typeof CELL_STATUSES)[number];

interface ColumnSummary {
  /** The rows whose cells have each status, in no particular order. */
  readonly rows: Record<CellStatus, Uint32Array>;
  /** The open ones, whoever made them. */
  readonly proposals: FindingList<Proposal>;
  /** How many of those are sure. */
  readonly sureCount: number;
}

/** By a run's findings for a column, and then by the jobs' proposals, which are read afresh after each decision. */
const summaries = new WeakMap<object, WeakMap<object, ColumnSummary>>();

/** Runs read the imported values, so their findings go stale when a cell is written or vouched for. */
const isOpen = (marks: number): boolean => (marks & (CHANGED | RIGHT)) === 0;

function isProposalOpen(decided: DecidedCells, { proposals }: FindingsByRow, place: number): boolean {
  if (place < 0) return false;
  const row = proposals.rows[place];
  const marks = decided.marksAt(row);
  return isOpen(marks) && !(marks & REJECTS && decided.get(row)?.rejected.includes(proposals.afterAt(place)));
}

export function statusOf(decided: DecidedCells, findings: FindingsByRow, row: number): CellStatus | null {
  const marks = decided.marksAt(row);
  if (marks & PROPOSED) return 'proposed';
  if (isOpen(marks) && isProposalOpen(decided, findings, findings.proposals.placeOf(row))) return 'proposed';
  if (marks & FLAGGED || (isOpen(marks) && findings.flags.placeOf(row) >= 0)) return 'flagged';
  return marks & CHANGED ? 'repaired' : marks & RIGHT ? 'confirmed' : null;
}

/** A column as people see it: what they have decided, laid over what a run has found and what jobs propose. */
export class ColumnView {
  constructor(
    readonly snapshot: ColumnSnapshot,
    readonly findings: FindingsByRow,
    private readonly jobProposals: JobProposals,
  ) {}

  valueAt(row: number): string {
    return valueAt(this.snapshot.current, row);
  }

  openFlag(row: number): Flag | undefined {
    return isOpen(this.snapshot.decided.marksAt(row)) ? this.findings.flags.get(row) : undefined;
  }

  private isProposalOpen(place: number): boolean {
    return isProposalOpen(this.snapshot.decided, this.findings, place);
  }

  /** That of the table's own method. */
  methodProposal(row: number): Proposal | undefined {
    const place = this.findings.proposals.placeOf(row);
    return this.isProposalOpen(place) ? this.findings.proposals.at(place) : undefined;
  }

  /** A cell shows one at a time, and a job's goes before the method's. */
  openProposal(row: number): Proposal | undefined {
    return this.jobProposals.get(row) ?? this.methodProposal(row);
  }

  /** Whether one that is open here would be so in a later state of its cell. */
  staysOpen({ row, after }: Proposal, state: CellState): boolean {
    if (this.jobProposals.has(row)) return state.proposals.some(({ value }) => value === after);
    return isOpen(marksOf(state, valueAt(this.snapshot.imported, row))) && !state.rejected.includes(after);
  }

  /** The open proposals of one pattern. */
  inPattern(pattern: string): FindingList<Proposal> {
    return this.summary().proposals.whereKind((kind) => kind.pattern === pattern);
  }

  /** The open proposals that are sure and keep the cell's meaning. */
  sureTidyings(): FindingList<Proposal> {
    const { proposals } = this.summary();
    return proposals.where(
      (place) => proposals.kindAt(place).isTidying && proposals.confidences[place] >= SURE,
    );
  }

  statusAt(row: number): CellStatus | null {
    return statusOf(this.snapshot.decided, this.findings, row);
  }

  /** Worked out once, and kept while other columns are edited. */
  summary(): ColumnSummary {
    const { findings, jobProposals } = this;
    const byJobProposals = summaries.get(findings) ?? new WeakMap();
    summaries.set(findings, byJobProposals);
    const summary =
      byJobProposals.get(jobProposals) ?? summarise(this.snapshot.decided, findings, jobProposals);
    byJobProposals.set(jobProposals, summary);
    return summary;
  }
}

/** One pass along both lists, as they ascend. Only the decided cells need a closer look. */
export function summarise(
  cells: DecidedCells,
  findings: FindingsByRow,
  jobProposals: JobProposals,
): ColumnSummary {
  const { flags, proposals: made } = findings;
  const isDecided = new Uint8Array(flags.length);
  const isClosed = new Uint8Array(made.length);
  const decided: Record<CellStatus, number[]> = { proposed: [], flagged: [], repaired: [], confirmed: [] };
  if (cells.size > 0) {
    for (let place = 0; place < flags.length; place++) if (cells.has(flags.rows[place])) isDecided[place] = 1;
    for (let place = 0; place < made.length; place++)
      if (!isProposalOpen(cells, findings, place)) isClosed[place] = 1;
  }
  for (const row of cells.keys()) {
    const status = statusOf(cells, findings, row);
    if (status) decided[status].push(row);
  }
  const { proposed, flagged } = splitFlagged(flags.rows, made.rows, isDecided);
  const rows = {
    proposed: together(proposed, decided.proposed),
    flagged: together(flagged, decided.flagged),
    repaired: Uint32Array.from(decided.repaired),
    confirmed: Uint32Array.from(decided.confirmed),
  };
  const open = isClosed.includes(1) ? made.where((place) => !isClosed[place]) : made;
  const proposals = open.with(listFindings({ proposals: jobProposals.values() }).proposals);
  return { rows, proposals, sureCount: countSure(proposals) };
}

/** The rows of the flags that are not passed over, by whether they have a proposal. Both lists ascend. */
function splitFlagged(flags: Uint32Array, proposals: Uint32Array, isPassed: Uint8Array) {
  // One kind fills it from the front, and the other from the back.
  const rows = new Uint32Array(flags.length);
  let [front, back, next] = [0, rows.length, 0];
  for (let place = 0; place < flags.length; place++) {
    if (isPassed[place]) continue;
    const row = flags[place];
    while (next < proposals.length && proposals[next] < row) next++;
    rows[next < proposals.length && proposals[next] === row ? front++ : --back] = row;
  }
  return { proposed: rows.subarray(0, front), flagged: rows.subarray(back).reverse() };
}

function together(some: Uint32Array, others: readonly number[]): Uint32Array {
  const all = new Uint32Array(some.length + others.length);
  all.set(some);
  all.set(others, some.length);
  return all;
}

export const shownSince = (table: TableHead, columnId: number) =>
  Math.max(visibilityChangedAt(table), columnOf(table, columnId).settingsSince);

export async function readShownFindings(
  services: Services,
  table: TableHead,
  runId: string | null,
  columnId: number,
): Promise<FindingsByRow> {
  const findings = await readFindings(services, runId, columnId);
  // Findings from before a column was hidden may quote it, and those of another file are about other values.
  // Those from before its settings changed may be in another style, or go further than its mode allows.
  const isOutdated =
    findings.version < shownSince(table, columnId) || rebasedAt(table, findings.version) !== table.loadedAt;
  return isOutdated ? NO_FINDINGS : findings;
}

export async function readColumnView(
  services: Services,
  table: TableHead,
  runId: string | null,
  columnId: number,
) {
  const [snapshot, findings] = await Promise.all([
    readColumn(services, table, columnId),
    readShownFindings(services, table, runId, columnId),
  ]);
  const since = shownSince(table, columnId);
  return new ColumnView(
    snapshot,
    findings,
    await readJobProposals(services, table, columnId, snapshot, since),
  );
}

export const readColumnViews = (services: Services, table: TableHead, runId: string | null) =>
  Promise.all(table.columns.map(({ id }) => readColumnView(services, table, runId, id)));
