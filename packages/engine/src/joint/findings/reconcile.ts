import { columnTitle, listFindings, type Table } from '@emend/table';
import { listed } from '@emend/text';
import type { Amendment } from '../../findings/amendment';

/** A cell that the other rows of its group disagree with. */
export interface Dissent {
  readonly row: number;
  /** The columns that make the group. */
  readonly groupColumns: readonly number[];
  /** That the group is right. */
  readonly logOdds: number;
}

/** How much likelier one of two cells must be the wrong one, in nats, for it to be repaired. */
const CLEAR_LEAD = 2;

/**
 * Decides a row's repairs together. Where two cells each accuse the other, as a country and a currency that disagree
 * do, only one is wrong. Unless the rest of the row says which, both are flagged and neither is repaired.
 */
export function reconcile(
  { header }: Table,
  dissents: readonly (readonly Dissent[])[],
): (Amendment | undefined)[] {
  const byRow = dissents.map((some) => new Map(some.map((dissent) => [dissent.row, dissent])));
  return dissents.map((own, column): Amendment | undefined => {
    const undecided = new Map<number, string>();
    const cleared = new Set<number>();
    for (const { row, groupColumns, logOdds } of own) {
      for (const other of groupColumns) {
        const rival = byRow[other].get(row);
        if (!rival?.groupColumns.includes(column) || logOdds - rival.logOdds >= CLEAR_LEAD) continue;
        if (rival.logOdds - logOdds >= CLEAR_LEAD) cleared.add(row);
        const titles = listed([column, other].sort((a, b) => a - b).map((each) => columnTitle(header, each)));
        undecided.set(row, `${titles} disagree, and either could be the wrong one`);
      }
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
