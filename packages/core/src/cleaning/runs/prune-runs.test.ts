import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import { freezeRelease, getProgress, listRuns } from '../../use-cases';
import { sweep } from '../../work/operations/sweep';
import { pruneRuns } from './prune-runs';

const { ada } = await setUpFile();
const MINUTE = 60_000;
const LONG_AGO = Date.UTC(2020, 0, 1);

test('old runs that nothing reads are deleted in batches, and the pages say what they said', async () => {
  const { db } = ada;
  const table = await importRows(ada, [['x'], ['a'], ['b']]);
  const { tableId } = table;
  const at = (minute) => ({
    createdAt: new Date(LONG_AGO + minute * MINUTE),
    finishedAt: new Date(LONG_AGO + minute * MINUTE),
  });
  const run = (minute, more = {}) => ({
    ...at(minute),
    tableId,
    requesterId: ada.actor.id,
    kind: 'clean',
    state: 'succeeded',
    method: 'joint',
    version: 0,
    labelCount: minute < 20 ? 10 : 15,
    proposalCount: 1000 + minute,
    // Only the run that followed the new labels changed little.
    changedCount: minute === 20 ? 1 : 500,
    ...more,
  });

  const reviewed = await table.propose([[{ row: 0, after: 'c' }]]);
  await table.decide('accept', reviewed, 0);
  const released = await table.propose([]);
  await freezeRelease(ada, { tableId, name: 'First', idempotencyKey: crypto.randomUUID() });
  const withFindings = await table.propose([]);
  await db.findings.deleteMany({ where: { runId: { in: [reviewed, released] } } });
  await db.run.deleteMany({ where: { tableId, state: 'queued' } });
  for (const [index, id] of [reviewed, released, withFindings].entries())
    await db.run.update({ where: { id }, data: { ...at(2 + index), labelCount: 10 } });
  const minutes = [0, 1, 5, 6, 14, 15, 16, 19, 20, 21, 22];
  await db.run.createMany({
    data: [
      ...minutes.map((minute) => run(minute)),
      run(7, { state: 'failed' }),
      run(8, { state: 'failed', finishedAt: new Date() }),
      run(9, { kind: 'dedupe' }),
      run(10, { kind: 'dedupe', state: 'cancelled' }),
      run(11, { kind: 'dedupe', state: 'failed' }),
      ...Array.from({ length: 200 }, (_, index) => run(23 + index / 100)),
    ],
  });
  const pages = () => Promise.all([getProgress(ada, { tableId }), listRuns(ada, { tableId })]);
  const before = await pages();
  expect(before[0]).toMatchObject({ hasLevelledOff: true, curve: [{ proposalCount: 1019 }, {}] });

  const count = await db.run.count();
  expect([await pruneRuns(ada, 2), await db.run.count()]).toEqual([true, count - 2]);
  await sweep(ada);
  const left = await db.run.findMany({
    where: { tableId, createdAt: { lt: at(23).createdAt } },
    orderBy: { createdAt: 'asc' },
  });
  expect(left.map(({ createdAt }) => (Number(createdAt) - LONG_AGO) / MINUTE)).toEqual([
    0, 2, 3, 4, 8, 9, 11, 14, 19, 20,
  ]);
  expect(await pages()).toEqual(before);
});
