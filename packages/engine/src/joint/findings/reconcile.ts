import { columnTitle, listFindings, type Table } from '@emend/table';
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
  readonly logOdds: Float64Array;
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
      logOdds: new Float64Array(logOdds),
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

/**
 * Decides a row's repairs together. Where two cells each accuse the other, as a country and a currency that disagree
 * do, only one is wrong. Unless the rest of the row says which, both are flagged and neither is repaired.
 */
export function reconcile(
  { header, rowCount }: Table,
  dissents: readonly (readonly Dissents[])[],
): (Amendment | undefined)[] {
  const rivalOdds = new Float64Array(rowCount).fill(Number.NaN);
  return dissents.map((own, column): Amendment | undefined => {
    const undecided = new Map<number, string>();
    const cleared = new Set<number>();
    for (const other of new Set(own.flatMap(({ groupColumns }) => groupColumns))) {
      const titles = listed([column, other].sort((a, b) => a - b).map((each) => columnTitle(header, each)));
      const reason = `${titles} disagree, and either could be the wrong one`;
      forEachAgainst(dissents[other], column, (row, logOdds) => {
        rivalOdds[row] = logOdds;
      });
      forEachAgainst(own, other, (row, logOdds) => {
        if (logOdds - rivalOdds[row] < CLEAR_LEAD) undecided.set(row, reason);
        if (rivalOdds[row] - logOdds >= CLEAR_LEAD) cleared.add(row);
      });
      forEachAgainst(dissents[other], column, (row) => {
        rivalOdds[row] = Number.NaN;
      });
    }
    if (undecided.size === 0) return undefined;
    return (found) => {
      const { flags, proposals } = found;
      const doubted = [...undecided].flatMap(([row, reason]) => {
        const flag = cleared.has(row) ? undefined : flags.get(row);
        return flag ? { ...flag, confidence: Math.min(flag.confidence, 0.5), reason } : [];
      });
      const withdrawn = proposals.where(
        (place) => undecided.has(proposals.rows[place]) && !cleared.has(proposals.rows[place]),
      );
      return {
        ...found,
        flags: flags
          .where((place) => !cleared.has(flags.rows[place]))
          .with(listFindings({ flags: doubted }).flags),
        proposals: proposals.where((place) => !undecided.has(proposals.rows[place])),
        errorsLeft: withdrawn.confidences.reduce(
          (sum, confidence) => sum + Math.max(0, confidence - 0.5),
          found.errorsLeft ?? 0,
        ),
      };
    };
  });
}
