import { useCases } from '@emend/core';
import { openSource, openTable } from '@emend/core/testing';
import { settle } from '../installation';
import { runOnSchedule } from './schedule';

/** A dataset of its own is read from a database, repaired and written back. That database is gone by the time of an upgrade. */
export async function readAndWriteBack(ada) {
  const { connectionId, sql } = await openSource(ada, 'Garage');
  await sql(
    `CREATE TABLE vans (id int PRIMARY KEY, depot text); INSERT INTO vans VALUES (1, 'D0'), (2, 'd1')`,
  );
  const started = await useCases.importFromConnection(ada, {
    name: 'Vans',
    connectionId,
    source: { table: 'vans' },
  });
  await settle(ada);
  const vans = await openTable(ada, (await useCases.getRun(ada, started)).tableId);
  const { tableId, datasetId } = vans;
  await vans.set(1, 1, 'D1');
  await settle(ada);
  const { releaseId } = await useCases.freezeRelease(ada, { tableId, name: 'Mended' });
  await useCases.setGrant(ada, { connectionId, datasetId, access: 'write' });
  const dryRun = await useCases.sendRelease(ada, { tableId, releaseId, to: { kind: 'source' } });
  await settle(ada);
  await useCases.continueWriteBack(ada, { ...dryRun, tableId, step: 'apply' });
  await settle(ada);
  await runOnSchedule(ada, tableId, sql);
  // A secret in a fixture would be the tests' server's own.
  await ada.db.connection.updateMany({ data: { secrets: ada.vault.seal('{"password":"opens nothing"}') } });
}
