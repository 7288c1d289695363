import type { Proposal } from '@emend/table';
import { memoWeakly } from '@emend/values';
import { readStatesNow } from '../../ledger/cells';
import type { LedgerWriter } from '../../ledger/changeset';
import { inheritFactors } from '../../ledger/factor-sets';
import type { NewRepair } from '../../ledger/record';
import { Refusal } from '../../platform/refusal';
import { inBatches } from '../../platform/services/given';
import { allColumns, type ColumnHead, oldestFirst, type TableHead } from '../../platform/table/head';
import type { ColumnView } from '../findings/column-view';

/** Some of a column's proposals, and the view in which a person saw them open. */
export interface Chosen {
  readonly column: ColumnHead;
  readonly seen: ColumnView;
  readonly proposals: readonly Proposal[];
}

/** As repairs for the ledger, those that are open still. */
export async function openRepairs(
  writer: LedgerWriter,
  table: TableHead,
  { column, seen, proposals }: Chosen,
): Promise<NewRepair[]> {
  const { tx } = writer;
  const columnId = column.id;
  const newer = { columnId, version: { gt: seen.snapshot.version } };
  if (proposals.length > 0 && (await tx.columnSetting.count({ where: newer })) > 0) {
    throw new Refusal(
      'conflict',
      `The settings of ${column.title} have changed since these were proposed. Please look again.`,
    );
  }
  const cellOf = ({ row }: Proposal) => ({ column, snapshot: seen.snapshot, row });
  const stateOf = await readStatesNow(writer, proposals.map(cellOf));
  const columns = oldestFirst(allColumns(table));
  const idsOf = memoWeakly((positions: readonly number[]) =>
    positions.map((position) => columns[position].id),
  );
  const repairs: NewRepair[] = [];
  for (const batch of inBatches(proposals)) {
    const states = batch.map(cellOf).map(stateOf);
    const inherit = await inheritFactors(
      tx,
      states.flatMap(({ flags }) => flags),
    );
    for (const [place, proposal] of batch.entries()) {
      const { row, after, confidence, pattern, reason, isTidying, factors, groupColumns, twinRow } = proposal;
      const state = states[place];
      if (!seen.staysOpen(proposal, state)) continue;
      repairs.push({
        columnId,
        row,
        after,
        confidence,
        pattern,
        reason,
        isTidying,
        factors: state.flags.length > 0 ? inherit(factors, state.flags) : factors,
        before: state.value,
        twinRow,
        groupColumnIds: groupColumns && idsOf(groupColumns),
      });
    }
  }
  return repairs;
}

export const alreadyDecided = () => new Refusal('conflict', 'These proposals have already been decided.');
