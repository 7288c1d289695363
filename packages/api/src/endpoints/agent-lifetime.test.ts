import { useCases } from '@emend/core';
import { ANYONE, importForTeam, named, routed, settle, setUpFile, startTestJob } from '@emend/core/testing';
import { claimRun, sweep } from '@emend/core/worker';
import { expect, test } from 'vitest';
import { addAgent, agentOnJob, ROWS } from '../testing/test-agent';

const { ada } = await setUpFile();

async function jobAfterSweep({ table, jobId }) {
  await sweep(table.person);
  await settle(table);
  const { run, programs } = await useCases.getJob(ada, { jobId });
  return [run.state, ...programs.map(({ state, error }) => error ?? state)];
}

test('an agent’s key is not kept, its name is its own, and it serves only its dataset and its work', async () => {
  const [table, elsewhere] = [await importForTeam(ada, ROWS), await importForTeam(ada, ROWS)];
  const agent = await addAgent(table, 'Finder', ['detect']);
  expect(JSON.stringify([await ada.db.outsideAgent.findMany(), await agent.status()])).not.toContain(
    agent.key.slice(-20),
  );
  for (const name of ['finder', 'Raha'])
    await expect(addAgent(table, name)).rejects.toThrow('already has a program');
  await expect(addAgent(table, 'Idler', [])).rejects.toThrow('finds errors, repairs them or does both');
  const self = named(agent.programId);
  await expect(startTestJob(table, { repairers: self })).rejects.toThrow('Finder cannot repair cells');
  await expect(startTestJob(elsewhere, { detectors: self })).rejects.toThrow('no longer available');
  await expect(useCases.revokeAgentKey(ada, { ...agent, datasetId: elsewhere.datasetId })).rejects.toThrow(
    'no such agent',
  );
});

test('its state follows its work, which no worker can take', async () => {
  const scene = await agentOnJob(ada);
  const { agent, jobId } = scene;
  expect(await agent.status()).toMatchObject({ state: 'neverSeen', seenAt: null, waitingCount: 1 });
  const { id } = await ada.db.run.findFirstOrThrow({ where: { program: agent.programId } });
  expect(await claimRun(ada, id, 'test')).toBeNull();
  await agent.wait(4);
  const task = await agent.claim();
  await agent.wait(4);
  expect(await jobAfterSweep(scene)).toEqual(['running', 'running']);
  expect(await agent.status()).toMatchObject({ state: 'working', job: { id: jobId }, waitingCount: 0 });
  await agent.answer(task, { flags: [] });
  expect(await agent.status()).toMatchObject({ state: 'idle', seenAt: expect.any(String), error: null });
  expect(await jobAfterSweep(scene)).toEqual(['done', 'succeeded']);
});

test('one that does not come times out, and people get the work', async () => {
  const table = await importForTeam(ada, [['town'], ['Ashby ']]);
  await table.join('Cal', 'curator');
  const agent = await addAgent(table);
  const jobId = await startTestJob(table, { repairers: [...named(agent.programId), ...ANYONE] });
  expect(await routed(table)).toEqual([]);
  await agent.wait(5);
  const error = 'It did not come for its task within 5 minutes.';
  expect(await jobAfterSweep({ table, jobId })).toEqual(['running', error]);
  expect(await routed(table)).toEqual(['Cal: repair 0/0']);
  expect(await agent.status()).toMatchObject({ state: 'timedOut', error });
  expect(await agent.claim()).toBeNull();
});

test.each([true, false])(
  'a late answer is refused, whether a sweep came first (%s) or not',
  async (isSwept) => {
    const scene = await agentOnJob(ada);
    const { table, agent, finding } = scene;
    const task = await agent.claim();
    const version = await table.version();
    await agent.wait(5);
    const error = 'It did not answer its task within 5 minutes.';
    if (isSwept) expect(await jobAfterSweep(scene)).toEqual(['done', error]);
    expect(await agent.answer(task, { flags: [finding(0, 0)] })).toEqual({
      status: 409,
      error: { code: 'conflict', message: `This task has ended. ${error}` },
    });
    expect(await table.version()).toBe(version);
    expect(await agent.status()).toMatchObject({ state: 'timedOut', error });
  },
);

test('a task does not time out while the agent is busy with another', async () => {
  const { table, agent } = await agentOnJob(ada);
  await agent.wait(3);
  const first = await agent.claim();
  const scene = { table, jobId: await startTestJob(table, { detectors: named(agent.programId) }) };
  await settle(table);
  await agent.wait(4);
  expect((await agent.claim()).id).toBe(first.id);
  await agent.answer(first, { flags: [] });
  await agent.wait(4);
  expect(await jobAfterSweep(scene)).toEqual(['running', 'queued']);
  await agent.wait(1);
  expect(await jobAfterSweep(scene)).toEqual(['done', 'It did not come for its task within 5 minutes.']);
});

test('a failure shows with its message, until the agent does better', async () => {
  const scene = await agentOnJob(ada);
  const { table, agent, jobId } = scene;
  const task = await agent.claim();
  for (const _ of [1, 2]) expect(await agent.fail(task, 'No model file')).toEqual({ status: 200 });
  expect((await agent.answer(task, { flags: [] })).status).toBe(409);
  expect(await jobAfterSweep(scene)).toEqual(['done', 'It said: No model file']);
  expect(await agent.status()).toMatchObject({
    state: 'failed',
    error: 'It said: No model file',
    job: { id: jobId },
  });
  await useCases.rerunJob(table.person, { jobId });
  await settle(table);
  await agent.answer(await agent.claim(), { flags: [] });
  expect(await agent.status()).toMatchObject({ state: 'idle', error: null });
});

test('a new key takes over the task, and a revoked one ends it', async () => {
  const scene = await agentOnJob(ada);
  const { table, agent } = scene;
  const task = await agent.claim();
  const readWith = async ({ key }) =>
    (await agent.send('GET', `tasks/${task.id}/cells`, { headers: { authorization: `Bearer ${key}` } }))
      .status;
  const second = await useCases.replaceAgentKey(table.person, agent);
  expect([await readWith(agent), await readWith(second)]).toEqual([401, 200]);

  await useCases.revokeAgentKey(table.person, agent);
  expect(await readWith(second)).toBe(401);
  await settle(table);
  expect(await useCases.getJob(ada, scene)).toMatchObject({
    run: { state: 'done' },
    programs: [{ name: 'Trimmer', error: 'Its key was revoked.' }],
  });
  expect(await agent.status()).toMatchObject({ state: 'revoked' });
  await expect(useCases.rerunJob(table.person, scene)).rejects.toThrow('Trimmer cannot find errors');

  expect(await readWith(await useCases.replaceAgentKey(table.person, agent))).toBe(409);
  expect(await agent.status()).toMatchObject({ state: 'idle' });
});

test('a job does not wait for an agent that was revoked before its turn came', async () => {
  const scene = await agentOnJob(ada, ['repairers'], { more: () => ({ detectors: ANYONE }) });
  await useCases.revokeAgentKey(scene.table.person, scene.agent);
  await scene.table.report(0, 0);
  await settle(scene.table);
  expect(await jobAfterSweep(scene)).toEqual(['running', 'Its key was revoked.']);
});
