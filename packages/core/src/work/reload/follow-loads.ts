import type { Follower } from '../../ledger/changeset';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { atVersion, readHead, type TableHead } from '../../platform/table/head';
import { loadEvents } from '../../platform/table/loads';
import { reopenRuns } from '../jobs/reopen-jobs';
import { readFinishedJobs } from './load-jobs';
import { putInForce } from './put-in-force';

/** An undo may leave another file in force. */
export const followLoads: Follower = async (writer, changeset) => {
  if (changeset.undoes === null) return;
  const { tx, cache } = writer;
  const { tableId, version, undoes } = changeset;
  const table = (await readHead(tx, tableId)) as TableHead;
  const isReplaced = table.loadedAt === version;
  if (isReplaced) {
    await putInForce(writer, changeset, atVersion(table, version - 1), (id) =>
      readImportedColumn({ db: tx, cache }, table, id),
    );
  } else if (!loadEvents(table.loads).includes(version)) return;
  const undone = await tx.changeset.findUniqueOrThrow({
    where: { tableId_version: { tableId, version: undoes } },
  });
  // A run may have finished only because a file lacked its work, or because what was found in one had lapsed.
  const finished = (await readFinishedJobs(tx, tableId)).map(({ last }) => last.id);
  const ids = await reopenRuns(writer, { id: { in: finished }, endedAt: { gte: undone.createdAt } });
  // They go on whatever routing finds, as they must first choose their cells in the file that is back.
  if (isReplaced) await tx.jobRun.updateMany({ where: { id: { in: ids } }, data: { wasDoneAt: null } });
};
