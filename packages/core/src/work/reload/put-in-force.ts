import type { Changeset } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import { Refusal } from '../../platform/refusal';
import { requestRun } from '../../platform/runs/request-run';
import { readHead, type TableHead } from '../../platform/table/head';
import { readUndoneVersions } from '../../platform/table/in-force';
import { dueMarks } from '../../tables/steps/due-marks';
import type { Rebuilt } from '../../tables/steps/rebuild';
import { recordMarks } from '../../tables/steps/record-marks';
import { storeTrack } from '../../tables/steps/store-layout';
import { endSamples } from './load-jobs';

/** For a changeset that changes bases. What is under way on the old ones is asked for again. A release is sent as it was. */
export async function startAfresh({ tx, runs }: LedgerWriter, { tableId, version, authorId }: Changeset) {
  await tx.table.update({ where: { id: tableId }, data: { loadedAt: version } });
  await tx.run.updateMany({
    where: { tableId, kind: { notIn: ['import', 'send'] }, state: 'running' },
    data: { state: 'cancelled', finishedAt: new Date() },
  });
  await tx.task.deleteMany({ where: { tableId, kind: 'label', state: { in: ['queued', 'claimed'] } } });
  if ((await tx.matches.deleteMany({ where: { tableId } })).count > 0)
    runs.push(await requestRun(tx, authorId, tableId, 'dedupe'));
}

/** What is still due of a rebuild, as people have written while it was worked out on `table`. */
async function dueAgain({ tx, cache, version }: LedgerWriter, table: TableHead, { track }: Rebuilt) {
  const overtaken = (event: string) =>
    new Refusal('conflict', `${event} meanwhile. Please load the file again.`);
  if ((await tx.layout.count({ where: { tableId: table.id, version: { gt: table.version } } })) > 0)
    throw overtaken('The table has been reshaped');
  const { everyColumn } = (await readHead(tx, table.id)) as TableHead;
  const due = await dueMarks({ db: tx, cache }, { ...table, everyColumn }, track, version);
  const undone = await readUndoneVersions(tx, table.id);
  if (due.some(({ mark }) => mark.restsOn.some((rest) => undone.has(rest))))
    throw overtaken('A change that the recipe ran on has been undone');
  return due;
}

/**
 * The rest of a load's changeset, once its import is stored: what the recipe made of the file, which was worked out on
 * `table`. `newIds` are those of the file's new columns, by the negative ids that they had then.
 */
export async function putInForce(
  writer: LedgerWriter,
  changeset: Changeset,
  table: TableHead,
  rebuilt: Rebuilt,
  newIds: ReadonlyMap<number, number>,
): Promise<void> {
  const [{ tx }, { version }, { track }] = [writer, changeset, rebuilt];
  const due = version === table.version + 1 ? rebuilt.due : await dueAgain(writer, table, rebuilt);
  await storeTrack(tx, changeset, table, track, { idOf: (id) => newIds.get(id) ?? id });
  const after = (await readHead(tx, table.id)) as TableHead;
  await recordMarks(writer, changeset, { before: table, after, due, baseOf: (id) => track.baseOf(id) });
  await startAfresh(writer, changeset);
  await endSamples(tx, table.id);
}
