import type { LedgerWriter } from '../../ledger/changeset';
import { type ColumnSnapshot, readUndecided } from '../../ledger/snapshot/column-snapshot';
import { columnOf, readHead, type TableHead } from '../../platform/table/head';
import { type Choices, type Conflict, chosenOf, recordChoices } from '../../tables/reload/conflicts';

/** Records what was chosen beforehand, as a changeset after the load that the writer has just appended. */
export async function chooseWithLoad(writer: LedgerWriter, conflicts: readonly Conflict[], choices: Choices) {
  const chosen = chosenOf(conflicts, choices);
  if (chosen.length === 0) return;
  await writer.follow();
  const uncommitted = { db: writer.tx, cache: writer.cache };
  const table = (await readHead(writer.tx, writer.table.id)) as TableHead;
  const snapshots = new Map<number, ColumnSnapshot>();
  for (const columnId of new Set(chosen.map(({ columnId }) => columnId))) {
    snapshots.set(columnId, await readUndecided(uncommitted, table, columnId));
  }
  const claims = chosen.map((conflict) => ({
    ...conflict,
    column: columnOf(table, conflict.columnId),
    snapshot: snapshots.get(conflict.columnId) as ColumnSnapshot,
  }));
  await recordChoices(writer, claims, choices.all === undefined);
}
