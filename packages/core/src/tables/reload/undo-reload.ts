import type { Changeset } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readHead, type TableHead } from '../../platform/table/head';
import { liveLoads } from '../../platform/table/loads';
import { reopenJobs } from './load-jobs';
import { putInForce } from './put-in-force';

/** Puts the file before it back in force. If a later file is in force, that stays. */
export async function undoReload(writer: LedgerWriter, target: Changeset): Promise<void> {
  const { tx, cache } = writer;
  const table = (await readHead(tx, target.tableId)) as TableHead;
  const undo = await writer.append({
    kind: 'undo',
    undoes: target.version,
    summary: `Undid: ${target.summary}`,
  });
  if (table.load.version !== target.version) return;
  const [load] = liveLoads(table.loads, table.version).slice(-2);
  await putInForce(writer, undo, table, (id) =>
    readImportedColumn({ db: tx, cache }, { ...table, load }, id),
  );
  await reopenJobs(tx, table.id, target.createdAt);
}
