import type { Proposal } from '@emend/table';
import type { LedgerWriter } from '../../ledger/changeset';
import { inheritFactors } from '../../ledger/factor-sets';
import type { NewRepair } from '../../ledger/record';
import { stateAt } from '../../ledger/snapshot/column-snapshot';
import { readMovedStates } from '../../ledger/snapshot/moved-cells';
import { Refusal } from '../../platform/refusal';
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
  const moved = await readMovedStates(tx, writer.table, columnId, seen.snapshot);
  const stateOf = (row: number) => moved.get(row) ?? stateAt(seen.snapshot, row);
  const open = proposals.filter((proposal) => seen.staysOpen(proposal, stateOf(proposal.row)));
  const flagsOn = (row: number) => stateOf(row).flags;
  const inherit = await inheritFactors(
    tx,
    open.flatMap(({ row }) => flagsOn(row)),
  );
  const columns = oldestFirst(allColumns(table));
  return open.map(
    ({ row, after, confidence, pattern, reason, isTidying, factors, groupColumns, twinRow }) => ({
      columnId,
      row,
      after,
      confidence,
      pattern,
      reason,
      isTidying,
      factors: flagsOn(row).length > 0 ? inherit(factors, flagsOn(row)) : factors,
      before: stateOf(row).value,
      twinRow,
      groupColumnIds: groupColumns?.map((position) => columns[position].id),
    }),
  );
}

export const alreadyDecided = () => new Refusal('conflict', 'These proposals have already been decided.');
