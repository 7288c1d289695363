import { expect, test } from 'vitest';
import { useCases } from '../../index';
import { cellsOf, named, openTasks, settle, setUpFile, startTestJob } from '../../testing';
import { setUpWorkshop } from './testing/workshop';

const { ada } = await setUpFile();
const DAY_MS = 86_400_000;

test('the backlog by age, and cost against budget, agree with the job and with their tasks', async () => {
  const { table, meg, cora, ask } = await setUpWorkshop(ada);
  await ada.db.user.update({ where: { id: cora.person.actor.id }, data: { hourlyCost: 60 } });
  const jobId = await startTestJob(table, {
    cells: [cellsOf(table, [0])],
    repairers: named(cora),
    budget: { money: 5 },
  });
  await settle(table);
  const [done, old] = (await openTasks(table)).filter(({ assigneeId }) => assigneeId);
  await cora.set(done.row, 0, 'new');
  await settle(table);
  const createdAt = new Date(Date.now() - 2 * DAY_MS);
  await ada.db.task.update({ where: { id: old.id }, data: { createdAt } });

  const workload = await ask('getWorkload');
  const { tasks } = await useCases.getJob(meg.person, { jobId });
  const uncoveredCount = tasks.uncovered[0].taskCount;
  expect(workload).toMatchObject({
    openCount: 39,
    doneCount: 1,
    uncoveredCount,
    oldestAt: createdAt.toISOString(),
  });
  expect(workload.ages.map(({ repair }) => repair)).toEqual([38, 0, 1, 0, 0, 0]);
  expect(workload.jobs).toMatchObject([
    { jobId, budget: { money: 5 }, cost: tasks.cost, minutes: tasks.minutes },
  ]);
  expect(workload.people).toMatchObject([
    { name: 'Cora', openCount: 39 - uncoveredCount, doneCost: done.cost },
  ]);
  expect(done.cost).toBeGreaterThan(0);

  expect((await ask('listFigureCells', { show: 'open', age: 2, work: 'repair' })).cells).toMatchObject([
    { row: old.row, person: 'Cora' },
  ]);
  expect((await ask('listFigureCells', { show: 'done' })).cells).toMatchObject([{ row: done.row }]);
  expect((await ask('listFigureCells', { show: 'given' })).total).toBe(tasks.taskCount);
  expect((await ask('listFigureCells', { show: 'uncovered' })).total).toBe(uncoveredCount);
  expect(await ask('getWorkload', { from: new Date().toISOString() })).toMatchObject({
    openCount: 39,
    doneCount: 0,
  });

  await table.setColumn(0, { hiddenFrom: ['manager'] });
  expect(await ask('getWorkload')).toMatchObject({ openCount: 0, doneCount: 0, jobs: [], people: [] });
});
