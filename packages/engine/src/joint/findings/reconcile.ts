import { type ColumnFindings, columnTitle, FindingsBuilder, type Table } from '@emend/table';
import { hasBit, setBit, wordsFor } from '@emend/table/bit-set';
import { listed } from '@emend/text';
import type { Amendment } from '../../findings/amendment';

/** That a cell should be what the other rows of its group say. */
export interface Dissent {
  /** The columns that make the group. */
  readonly groupColumns: readonly number[];
  readonly logOdds: number;
}

/** Many of them, from groups of the same columns. */
export interface Dissents {
  readonly groupColumns: readonly number[];
  readonly rows: Uint32Array;
  readonly logOdds: Float32Array;
}

export class DissentLog {
  private readonly byGroup = new Map<readonly number[], { rows: number[]; logOdds: number[] }>();

  add(row: number, { groupColumns, logOdds }: Dissent): void {
    const log = this.byGroup.get(groupColumns) ?? { rows: [], logOdds: [] };
    this.byGroup.set(groupColumns, log);
    log.rows.push(row);
    log.logOdds.push(logOdds);
  }

  pack(): Dissents[] {
    return Array.from(this.byGroup, ([groupColumns, { rows, logOdds }]) => ({
      groupColumns,
      rows: new Uint32Array(rows),
      logOdds: new Float32Array(logOdds),
    }));
  }
}

/** Visits a column's dissents from groups that `other` helps to make. */
function forEachAgainst(
  all: readonly Dissents[],
  other: number,
  visit: (row: number, logOdds: number) => void,
) {
  for (const { groupColumns, rows, logOdds } of all)
    if (groupColumns.includes(other)) for (let at = 0; at < rows.length; at++) visit(rows[at], logOdds[at]);
}

/** How much likelier one of two cells must be the wrong one, in nats, for it to be repaired. */
const CLEAR_LEAD = 2;

/** A column's cells that accuse the `other` column and are accused by it. Where that is clearly the wrong one, they are `cleared`. */
interface Dispute {
  readonly other: number;
  readonly rows: number[];
  readonly cleared: number[];
}

/** `rivalOdds` is room for a number a row, and is left as it was found: all zeros. */
function disputeOf(
  dissents: readonly (readonly Dissents[])[],
  column: number,
  other: number,
  rivalOdds: Float32Array,
): Dispute {
  const dispute: Dispute = { other, rows: [], cleared: [] };
  forEachAgainst(dissents[other], column, (row, logOdds) => {
    rivalOdds[row] = logOdds || Number.EPSILON;
  });
  forEachAgainst(dissents[column], other, (row, logOdds) => {
    if (rivalOdds[row] === 0 || logOdds - rivalOdds[row] >= CLEAR_LEAD) return;
    (rivalOdds[row] - logOdds >= CLEAR_LEAD ? dispute.cleared : dispute.rows).push(row);
  });
  forEachAgainst(dissents[other], column, (row) => {
    rivalOdds[row] = 0;
  });
  return dispute;
}

function settle(
  { header, rowCount }: Table,
  column: number,
  disputes: readonly Dispute[],
  found: ColumnFindings,
) {
  const { flags, proposals } = found;
  const [cleared, undecided] = [0, 1].map(() => new Uint32Array(wordsFor(rowCount)));
  for (const dispute of disputes) for (const row of dispute.cleared) setBit(cleared, row);
  const doubted = new FindingsBuilder();
  for (const { other, rows } of disputes.toReversed()) {
    const titles = listed([column, other].sort((a, b) => a - b).map((each) => columnTitle(header, each)));
    const reason = `${titles} disagree, and either could be the wrong one`;
    for (const row of rows) {
      if (hasBit(cleared, row) || hasBit(undecided, row)) continue;
      setBit(undecided, row);
      const place = flags.placeOf(row);
      if (place < 0) continue;
      const confidence = Math.min(flags.confidences[place], 0.5);
      doubted.flag(row, { confidence, reason, factors: flags.kindAt(place).factors });
    }
  }
  const isUndecided = (place: number) => hasBit(undecided, proposals.rows[place]);
  return {
    ...found,
    flags: flags.where((place) => !hasBit(cleared, flags.rows[place])).with(doubted.build().flags),
    proposals: proposals.where((place) => !isUndecided(place) && !hasBit(cleared, proposals.rows[place])),
    errorsLeft: proposals
      .where(isUndecided)
      .confidences.reduce((sum, confidence) => sum + Math.max(0, confidence - 0.5), found.errorsLeft ?? 0),
  };
}

/**
 * Decides a row's repairs together. Where two cells each accuse the other, as a country and a currency that disagree
 * do, only one is wrong. Unless the rest of the row says which, both are flagged and neither is repaired.
 */
export function reconcile(
  table: Table,
  dissents: readonly (readonly Dissents[])[],
): (Amendment | undefined)[] {
  const rivalOdds = new Float32Array(table.rowCount);
  return dissents.map((own, column): Amendment | undefined => {
    const disputes = [...new Set(own.flatMap(({ groupColumns }) => groupColumns))]
      .map((other) => disputeOf(dissents, column, other, rivalOdds))
      .filter(({ rows, cleared }) => rows.length + cleared.length > 0);
    return disputes.length === 0 ? undefined : (found) => settle(table, column, disputes, found);
  });
}
