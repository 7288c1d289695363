import { type Column, valueAt } from '@emend/table';
import type { Changeset } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import { recordDecisions } from '../../ledger/record';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { requestRun } from '../../platform/runs/request-run';
import type { TableHead } from '../../platform/table/head';
import { endSamples } from './load-jobs';

/**
 * The rest of a changeset that replaces the file in force in `table`. Each cell that has decisions, and whose imported
 * value changes, is told the value that they were made on. `importedNow` gives nothing for a column that is now blank.
 */
export async function putInForce(
  writer: LedgerWriter,
  changeset: Changeset,
  table: TableHead,
  importedNow: (columnId: number) => Promise<Column | undefined>,
): Promise<void> {
  const { tx, cache } = writer;
  const tableId = table.id;
  for (const { id: columnId } of table.everyColumn) {
    const [{ rows }] = await tx.$queryRaw<{ rows: number[] | null }[]>`
      SELECT array_agg(DISTINCT row) AS rows FROM "Decision"
      WHERE "columnId" = ${columnId} AND version < ${changeset.version}`;
    if (!rows) continue;
    const [before, now] = [
      await readImportedColumn({ db: tx, cache }, table, columnId),
      await importedNow(columnId),
    ];
    const changed = rows.filter((row) => valueAt(before, row) !== (now ? valueAt(now, row) : ''));
    await recordDecisions(
      tx,
      changeset,
      changed.map((row) => ({ columnId, row, kind: 'reloaded', value: valueAt(before, row) })),
    );
  }
  await tx.table.update({ where: { id: tableId }, data: { loadedAt: changeset.version } });

  // All of this is about the other file, and is asked for again.
  await tx.run.updateMany({
    where: { tableId, kind: { not: 'import' }, state: 'running' },
    data: { state: 'cancelled', finishedAt: new Date() },
  });
  await tx.task.deleteMany({ where: { tableId, kind: 'label', state: { in: ['queued', 'claimed'] } } });
  if ((await tx.matches.deleteMany({ where: { tableId } })).count > 0)
    writer.runs.push(await requestRun(tx, changeset.authorId, tableId, 'dedupe'));
  await endSamples(tx, tableId);
}
