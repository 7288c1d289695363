import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { postgresConnection } from '@emend/connectors/testing';
import type { Fault, Round } from './fault';
import type { Person } from './person';
import { Probe } from './probe';
import { until } from './until';

const ROWS = 6;

/** It counts the writes of each row, and has a gate that a writer meets in mid-transaction. */
const SOURCE = `
  CREATE TABLE shops (id int PRIMARY KEY, town text, writes int DEFAULT 0);
  INSERT INTO shops (id, town) SELECT n, 'old' FROM generate_series(1, ${ROWS}) n;
  CREATE FUNCTION count_write() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    PERFORM pg_advisory_xact_lock_shared(0, hashtext('writing the source'));
    NEW.writes := OLD.writes + 1;
    RETURN NEW;
  END $$;
  CREATE TRIGGER count_write BEFORE UPDATE ON shops FOR EACH ROW EXECUTE FUNCTION count_write()`;

const whenEnded = (curator: Person, input: { tableId: string; writeBackId: string }) =>
  until('a write-back ends', async () => {
    const [writeBack] = (await curator.call('listWriteBacks', input)).writeBacks;
    return !writeBack.isActive && writeBack;
  });

/** Imports a table from a database of its own, repairs every row, and makes the dry run. */
async function prepare({ cluster, work: { team } }: Round) {
  const { curator } = team;
  const name = `source_${randomUUID().slice(0, 8)}`;
  await cluster.probe.rows(`CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(cluster.databaseUrl), { pathname: name }).href;
  const source = new Probe(url);
  await source.rows(SOURCE);
  const { connectionId } = await curator.call('saveConnection', { ...postgresConnection(url), name });
  const started = await curator.call('importFromConnection', {
    name,
    connectionId,
    source: { table: 'shops' },
  });
  const tableId = await until('it is imported', async () => (await curator.call('getRun', started)).tableId);
  const { dataset, columns, version: basedOn } = await curator.call('getTable', { tableId });
  await curator.call('setGrant', { connectionId, datasetId: dataset.id, access: 'write' });
  const cells = Array.from({ length: ROWS }, (_, row) => ({ row, columnId: columns[1].id, value: 'new' }));
  await curator.call('setCells', { tableId, basedOn, cells, idempotencyKey: randomUUID() });
  const { releaseId } = await curator.call('freezeRelease', { tableId, name });
  const dryRun = {
    tableId,
    ...(await curator.call('sendRelease', { tableId, releaseId, to: { kind: 'source' } })),
  };
  await whenEnded(curator, dryRun);
  return { source, dryRun };
}

/** Meanwhile someone else has changed the first row, and made Emend's own repair in the second. */
const killWriter = (moment: 'before' | 'after'): Fault => ({
  name: `kill-worker-${moment}-source-commits`,
  async strike(round) {
    const { cluster, work } = round;
    const [{ probe }, { curator }] = [cluster, work.team];
    const { source, dryRun } = await prepare(round);
    const { tableId } = dryRun;
    await source.rows(`UPDATE shops SET town = CASE id WHEN 1 THEN 'theirs' ELSE 'new' END WHERE id <= 2`);
    const expectOurs = async (town: string, writes: number, why: string) =>
      assert.deepEqual(
        await source.rows('SELECT town, writes FROM shops ORDER BY id'),
        [
          { town: 'theirs', writes: 1 },
          { town: 'new', writes: 1 },
          ...Array(ROWS - 2).fill({ town, writes }),
        ],
        why,
      );

    const gate = await (moment === 'before'
      ? source.close('writing the source')
      : probe.close('finishing send'));
    const update = { tableId, ...(await curator.call('continueWriteBack', { ...dryRun, step: 'apply' })) };
    await gate.caught();
    const victim = await probe.atWork('send');
    await cluster.kill(victim.process);
    if (moment === 'before') await expectOurs('old', 0, 'The source has not committed');
    else await expectOurs('new', 1, 'The source has committed');
    await gate.open();
    cluster.refill();
    const attempt = await probe.takenOver(victim);

    const { summary } = await whenEnded(curator, update);
    assert.deepEqual(
      summary?.counts,
      { conflict: 1, already: 1, written: ROWS - 2 },
      'It knows which cells it wrote',
    );
    await expectOurs('new', 1, 'Each repair is written, and only once');
    const revert = await curator.call('continueWriteBack', { ...update, step: 'revert' });
    await whenEnded(curator, { tableId, ...revert });
    await expectOurs('old', 2, 'A revert puts back only what Emend wrote');
    return `killed ${victim.process} ${moment} the source’s commit; attempt ${attempt} published`;
  },
});

export const WRITE_BACK_FAULTS = [killWriter('before'), killWriter('after')];
