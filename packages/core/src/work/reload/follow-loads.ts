import type { Follower } from '../../ledger/changeset';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { atVersion, readHead, type TableHead } from '../../platform/table/head';
import { reopenJobsSince } from './load-jobs';
import { putInForce } from './put-in-force';

/** An undo may leave another file in force. */
export const followLoads: Follower = async (writer, changeset) => {
  if (changeset.undoes === null) return;
  const { tx, cache } = writer;
  const { tableId, version, undoes } = changeset;
  const table = (await readHead(tx, tableId)) as TableHead;
  if (table.loadedAt !== version) return;
  await putInForce(writer, changeset, atVersion(table, version - 1), (id) =>
    readImportedColumn({ db: tx, cache }, table, id),
  );
  const undone = await tx.changeset.findUniqueOrThrow({
    where: { tableId_version: { tableId, version: undoes } },
  });
  await reopenJobsSince(writer, undone.createdAt);
};
