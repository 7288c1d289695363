import { useCases } from '@emend/core';
import { importForTeam, named, settle, setUpFile, startTestJob } from '@emend/core/testing';
import { expect, test } from 'vitest';
import { serveExample } from '../testing/example-agent';

const { services, ada } = await setUpFile();
const runExample = await serveExample(services);

async function startOn(values) {
  const table = await importForTeam(ada, [['town'], ...values.map((value) => [value])]);
  const settings = {
    datasetId: table.datasetId,
    name: 'Example',
    does: ['detect', 'repair'],
    timeoutMinutes: 60,
  };
  const { key, programId } = await useCases.registerAgent(table.person, settings);
  const jobId = await startTestJob(table, { detectors: named(programId), repairers: named(programId) });
  await settle(table);
  return { table, key, jobId };
}

test('the example removes stray spaces from every page of a table', async () => {
  const clean = Array.from({ length: 10_050 }, (_, row) => `Town ${row}`);
  const { table, key } = await startOn(
    clean.map((town, row) => (row % 1001 ? town : ` ${town.replace(' ', '  ')} `)),
  );
  for (const kind of ['flags', 'proposals']) {
    expect((await runExample(key)).stdout).toContain(`${kind} recorded: 11`);
    await settle(table);
  }
  expect((await table.rows()).flat()).toEqual(clean);
});

test('it reports an answer that is refused as its failure', async () => {
  const { key, jobId } = await startOn(Array(100_001).fill(' a'));
  await runExample(key);
  expect((await useCases.getJob(ada, { jobId })).programs).toMatchObject([
    { state: 'failed', error: 'It said: An answer can have at most 100,000 flags.' },
  ]);
});

test('it stops, and says why, when its key is wrong', async () => {
  await expect(runExample('wrong')).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('key is not known'),
  });
});
