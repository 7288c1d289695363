import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { type Services, storeUpload, useCases } from '../../packages/core/src';
import { claimRun, publishImport, readImportInput } from '../../packages/core/src/worker';
import { generateTables } from '../scale/generate';
import { labeller } from '../trial';

const LABELS = 40;

/** Generated orders, with the first rows that have an error labelled, and no run waiting. */
export async function addLabelledTable(services: Services, rows: number) {
  const { db } = services;
  const actor = { id: randomUUID(), name: 'Admin', isAdmin: true };
  await db.user.create({ data: { ...actor, email: 'admin@example.com' } });
  const admin = { ...services, actor, queue: { ...services.queue, wake() {} } };
  const tables = generateTables({ rows });

  const bytes = Readable.from([Buffer.from('not read')]);
  const { uploadId } = await storeUpload(admin, { name: 'orders.csv', bytes, maxBytes: 100 });
  const { runId } = await useCases.startImport(admin, { uploadId, name: 'Orders', settings: {} });
  const run = await claimRun(admin, runId, 'bench');
  if (!run) throw new Error('The import could not be claimed.');
  const file = { table: tables.dirty, settings: {}, notes: [], setAside: [] };
  await publishImport(admin, run, await readImportInput(admin, run), file);
  const { id: tableId, version: basedOn } = await db.table.findFirstOrThrow();

  const ask = labeller(tables, 1);
  for (let [row, labelled] = [0, 0]; row < rows && labelled < LABELS; row++) {
    const { cells } = await ask(row);
    if (cells.every(({ kind }) => kind === 'right')) continue;
    await useCases.labelRow(admin, { tableId, basedOn, idempotencyKey: randomUUID(), row, cells } as never);
    labelled++;
  }
  const dropQueued = () => db.run.deleteMany({ where: { state: 'queued' } });
  await dropQueued();

  const { id: columnId } = await db.column.findFirstOrThrow({ orderBy: { position: 'desc' } });
  const write = async () => ({
    tableId,
    basedOn: (await db.table.findFirstOrThrow()).version,
    idempotencyKey: randomUUID(),
  });
  return {
    tableId,
    requesterId: actor.id,
    /** While the table's last cell is edited. */
    async edited<Result>(work: () => Promise<Result>): Promise<Result> {
      await useCases.setCell(admin, { ...(await write()), columnId, row: rows - 1, value: 'edited' });
      await dropQueued();
      const result = await work();
      await useCases.undoChangeset(admin, await write());
      await dropQueued();
      return result;
    },
  };
}
