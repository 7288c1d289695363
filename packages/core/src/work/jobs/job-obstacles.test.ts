import { expect, test } from 'vitest';
import { ANYONE, claim, FINDING, named, routed, setUpFile, startTestJob } from '../../testing';
import { getJob, rerunJob, setJobState } from '../../use-cases';
import { readAgentInput } from '../agents/agent-input';
import { publishAnswer } from '../agents/publish-answer';
import { smallTeam } from '../routing/testing/small-team';

const { ada } = await setUpFile();
const { setUp } = smallTeam(ada);

test('a job that cannot be run again names the person who is missing, and why', async () => {
  const { table, sam } = await setUp();
  const userId = sam.person.actor.id;
  const jobId = await startTestJob(table, { repairers: [{ kind: 'person', id: userId }] });
  await setJobState(ada, { jobId, state: 'cancelled' });
  await ada.db.membership.deleteMany({ where: { userId } });
  await expect(rerunJob(ada, { jobId })).rejects.toThrow(
    'Sam was chosen to repair cells, but is not on this dataset’s team.',
  );
  await ada.db.user.update({ where: { id: userId }, data: { deactivatedAt: new Date() } });
  await expect(rerunJob(ada, { jobId })).rejects.toThrow(
    'Sam was chosen to repair cells, but has been deactivated.',
  );
});

test('a run with no tasks names the job that has its cells, for as long as it has them', async () => {
  const { table, sam } = await setUp();
  const first = await startTestJob(table, { repairers: ANYONE });
  const second = await startTestJob(table, { repairers: ANYONE });
  const { name } = await getJob(ada, { jobId: first });
  async function holders() {
    await routed(table);
    return Promise.all([first, second].map(async (jobId) => (await getJob(ada, { jobId })).otherHolders));
  }
  expect(await holders()).toEqual([[], [{ id: first, name, cellCount: 3 }]]);
  await sam.set(0, 0, 'A');
  expect(await holders()).toEqual([[], [{ id: first, name, cellCount: 2 }]]);
  await setJobState(ada, { jobId: first, state: 'cancelled' });
  expect(await holders()).toEqual([[], []]);
});

test('a detector that flags more cells than routing can hold is refused, with what to do', async () => {
  const { table } = await setUp();
  await startTestJob(table, { detectors: named('raha') });
  await routed(table);
  const run = await claim(ada, (await table.queuedRun('agent')).id);
  const flags = new Array(1_000_001).fill({ ...FINDING, row: 0 });
  await expect(
    publishAnswer(ada, run, await readAgentInput(ada, run), [{ flags, proposals: [] }]),
  ).rejects.toThrow(
    'at most 1,000,000 cells for one job, and these have 1,000,001. Give the job fewer columns',
  );
});
