import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  ANYONE,
  importForTeam,
  named,
  openTasks,
  routed,
  settle,
  setUpFile,
  startTestJob,
  tasksOf,
} from '../../testing';
import {
  claimTask,
  getInbox,
  getJob,
  getTask,
  handBackTask,
  reassignTasks,
  rerunJob,
  saveGroup,
  setAbsence,
  setJobState,
  setRoles,
  updatePerson,
} from '../../use-cases';
import { sweepRouting } from '../routing/sweep-routing';

const { ada } = await setUpFile();
const idOf = ({ person }) => person.actor.id;
const holders = async (table) => (await routed(table)).map((line) => line.split(':')[0]);
const claim = ({ person }) => claimTask(person, { kind: 'validate' });

/** A job that checks each cell. Val costs 1 a cell and Wes 2, so Val is asked first. */
async function setUp(cellCount, definition = {}, valDetails = {}) {
  const table = await importForTeam(ada, [
    ['Town'],
    ...Array.from({ length: cellCount }, (_, row) => [`t${row}`]),
  ]);
  const [val, wes] = await Promise.all([table.join('Val', 'validator'), table.join('Wes', 'validator')]);
  await ada.db.user.update({ where: { id: idOf(val) }, data: { hourlyCost: 360, ...valDetails } });
  await ada.db.user.update({ where: { id: idOf(wes) }, data: { hourlyCost: 720 } });
  const jobId = await startTestJob(table, { validators: ANYONE, ...definition });
  await settle(table);
  return { table, val, wes, jobId };
}

test.each([
  [{ money: 2.5 }, 'The budget’s money is spent.'],
  [{ minutes: 0.4 }, 'The budget’s minutes are spent.'],
])('a budget of %o holds when work has been done, and says what it leaves', async (budget, reason) => {
  const { table, val, jobId } = await setUp(3, { budget });
  expect(await holders(table)).toEqual(['Val', 'Val', 'nobody']);
  await val.judge(0, 0, 'right');
  expect(await holders(table)).toEqual(['Val', 'nobody']);
  expect((await getJob(ada, { jobId })).tasks.uncovered).toMatchObject([{ reason, cellCount: 1 }]);
  expect((await getInbox(ada, {})).uncovered).toContainEqual(
    expect.objectContaining({ jobId, taskCount: 1 }),
  );
});

test('a full person is given more as they finish, and a budget of one person is not widened meanwhile', async () => {
  const { table, val, wes } = await setUp(2, { budget: { people: 1 } }, { capacity: 2 });
  expect(await holders(table)).toEqual(['Val', 'Val']);
  await updatePerson(ada, { userId: idOf(val), capacity: 1 });
  await val.judge(0, 0, 'right');
  await val.undo();
  expect(await holders(table)).toEqual(['nobody', 'Val']);
  await val.judge(1, 0, 'right');
  expect(await holders(table)).toEqual(['Val']);
  expect(await claim(wes)).toBeNull();
});

test('tasks leave someone who is away or has lost the role, and wait if nobody is left', async () => {
  const { table, val, wes } = await setUp(1);
  await setAbsence(val.person, { userId: idOf(val), awayUntil: new Date(Date.now() + 1e8).toISOString() });
  expect(await holders(table)).toEqual(['Wes']);
  await setRoles(ada, { ...table, holder: { userId: idOf(wes) }, roles: { validator: false } });
  expect(await claim(wes), 'even before routing has caught up').toBeNull();
  expect(await holders(table)).toEqual(['nobody']);
  await setAbsence(val.person, { userId: idOf(val), awayUntil: null });
  expect(await holders(table)).toEqual(['Val']);
});

test('a job that names a group asks only its members', async () => {
  const { table, wes, jobId } = await setUp(1);
  await setJobState(ada, { jobId, state: 'cancelled' });
  const { groupId } = await saveGroup(ada, { name: 'Checkers', memberIds: [idOf(wes)] });
  await startTestJob(table, { validators: [{ kind: 'group', id: groupId }] });
  expect(await holders(table)).toEqual(['Wes']);
});

test('a claim is kept until it runs out, and then time alone passes the task on', async () => {
  const { table, val } = await setUp(1);
  const { taskId } = await claim(val);
  expect(await claim(val)).toMatchObject({ taskId, leftCount: 1 });
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  async function holdersAfter(minutes) {
    vi.setSystemTime(Date.now() + minutes * 60_000);
    await sweepRouting(table.person);
    return holders(table);
  }
  expect(await holdersAfter(29)).toEqual(['Val']);
  // Coming back to it renews the claim.
  await claim(val);
  expect(await holdersAfter(29)).toEqual(['Val']);
  expect(await holdersAfter(2)).toEqual(['Wes']);
  await expect(getTask(val.person, { taskId })).rejects.toThrow('no longer yours');
});

test('a task in hand says when its job is paused or cancelled, or somebody else has answered it', async () => {
  const { table, val, wes, jobId } = await setUp(2);
  async function whyClosed({ taskId }) {
    await settle(table);
    return (await getTask(val.person, { taskId })).whyClosed;
  }
  const first = await claim(val);
  await setJobState(table.person, { jobId, state: 'paused' });
  expect(await whyClosed(first)).toContain('paused');
  await setJobState(table.person, { jobId, state: 'running' });
  expect(await whyClosed(first)).toBeNull();
  await wes.judge(0, 0, 'right');
  expect(await whyClosed(first)).toContain('Somebody else has answered');
  const second = await claim(val);
  await setJobState(table.person, { jobId, state: 'cancelled' });
  expect(await whyClosed(second)).toContain('cancelled');
});

test('a task that is handed back goes on with its note, and never returns', async () => {
  const { table, val, wes } = await setUp(1);
  const { taskId } = await claim(val);
  await handBackTask(val.person, { taskId, note: 'Not my area' });
  expect(await holders(table)).toEqual(['Wes']);
  expect((await getTask(wes.person, { taskId })).comments).toMatchObject([
    { author: 'Val', text: 'Not my area' },
  ]);
  await handBackTask(wes.person, { taskId });
  await settle(table);
  expect(await openTasks(table)).toMatchObject([
    { holder: 'nobody', reason: expect.stringContaining('handed it back') },
  ]);
});

test('an admin’s choice of person stands, unless they lack the role or it is their own work', async () => {
  const { table, val, jobId } = await setUp(2);
  const kim = await table.join('Kim', 'curator', 'validator');
  await kim.set(0, 0, 'new');
  const give = (person) =>
    reassignTasks(ada, { jobId, which: { assigneeId: idOf(val), kind: 'validate' }, userId: idOf(person) });
  await expect(give(await table.join('Dee', 'dataUser'))).rejects.toThrow('Dee does not have the role');
  expect(await give(kim)).toEqual({ movedCount: 1, keptCount: 1 });
  await expect(give(kim)).rejects.toThrow('Kim cannot validate their own work');
  await give(table);
  expect(await holders(table)).toEqual(['Ada', 'Kim']);
  expect((await tasksOf(kim))[0].reason).toBe('Chosen by Ada.');
});

describe('a job', () => {
  test('that is paused leaves the inboxes, and comes back with the same tasks', async () => {
    const { table, val, jobId } = await setUp(2);
    const tasks = await openTasks(table);
    await setJobState(ada, { jobId, state: 'paused' });
    await settle(table);
    expect([await claim(val), (await getInbox(val.person, {})).validate]).toEqual([null, []]);
    await setJobState(ada, { jobId, state: 'running' });
    await settle(table);
    expect(await openTasks(table)).toEqual(tasks);
    expect((await getInbox(val.person, {})).validate).toMatchObject([{ jobId, taskCount: 2 }]);
  });

  test('that is cancelled keeps what was done, and run again asks only for the rest', async () => {
    const { table, val, jobId } = await setUp(2);
    await expect(rerunJob(ada, { jobId })).rejects.toThrow('still under way');
    await val.judge(0, 0, 'right');
    await setJobState(ada, { jobId, state: 'cancelled' });
    expect(await routed(table)).toEqual([]);
    await expect(setJobState(ada, { jobId, state: 'running' })).rejects.toThrow('already ended');
    await rerunJob(ada, { jobId });
    expect(await routed(table)).toEqual(['Val: validate 0/1']);
    expect((await getJob(ada, { jobId })).runs).toMatchObject([{ state: 'running' }, { state: 'cancelled' }]);
  });

  test('that is cancelled during a routing pass is given no tasks by it', async () => {
    const table = await importForTeam(ada, [['Town'], ['a']]);
    const jobId = await startTestJob(table, { validators: named(table), budget: { minutes: 60 } });
    const db = ada.db.$extends({
      query: {
        task: {
          async groupBy({ args, query }) {
            if (args._sum) await setJobState(ada, { jobId, state: 'cancelled' });
            return query(args);
          },
        },
      },
    });
    expect(await routed(table.as({ ...table.person, db }))).toEqual([]);
    expect((await getJob(ada, { jobId })).run.state).toBe('cancelled');
  });
});
