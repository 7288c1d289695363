import { randomUUID } from 'node:crypto';
import { seededRandom } from '@emend/table';
import { expect, test } from 'vitest';
import { Refusal } from '../../platform/refusal';
import {
  ANYONE,
  cellsOf,
  claim,
  importForTeam,
  named,
  openTasks,
  routed,
  settle,
  setUpFile,
  startTestJob,
  type TestTable,
  tasksOf,
} from '../../testing';
import { claimTask, declareKnowledge, handBackTask, updatePerson } from '../../use-cases';
import { eraseMarks } from './mark';
import { routeWork } from './route-work';
import { surveyDataset } from './survey';

const { ada } = await setUpFile();
const { db } = ada;

const ROWS = Array.from({ length: 40 }, (_, row) => row);
const FILE = [
  ['Zone', 'Town', 'Code'],
  ...ROWS.map((row) => [row % 10 === 9 ? 'far' : 'near', `t${row}`, `c${row}`]),
];
const FOUND = {
  joint: [[], [], ROWS.slice(0, 30).map((row) => ({ row, after: `C${row}`, pattern: `p${row % 12}` }))],
};
const SEEDS = Array.from({ length: Number(process.env.EMEND_SEEDS ?? 2) }, (_, seed) => seed + 1);
const ACTIONS = 30;

const limit = (who: TestTable, capacity: number) =>
  updatePerson(ada, { userId: who.person.actor.id, capacity });

/** Far more work than room, with a specialist, a budget that runs out, patterns, and jobs that overlap. */
async function openOffice() {
  const table = await importForTeam(ada, FILE, { name: randomUUID() });
  const people = [
    await table.join('Sam', 'curator'),
    await table.join('Kim', 'curator', 'validator'),
    await table.join('Val', 'validator'),
  ];
  for (const person of people) await limit(person, 2);
  const far = cellsOf(table, [1], [{ column: table.columnIds[0], operator: 'is', value: 'far' }]);
  await declareKnowledge(ada, { holder: { userId: people[0].person.actor.id }, selection: far });
  const [towns, codes] = [1, 2].map((column) => [cellsOf(table, [column])]);
  const byJoint = { detectors: named('joint'), repairers: named('joint') };
  const jobIds = [
    await startTestJob(table, {
      cells: towns,
      repairers: ANYONE,
      validators: ANYONE,
      budget: { minutes: 5 },
    }),
    await startTestJob(table, { cells: towns, repairers: named(people[1]) }),
    await startTestJob(table, { cells: codes, ...byJoint, validators: ANYONE }),
  ];
  return { table, people, jobIds };
}

type Office = Awaited<ReturnType<typeof openOffice>>;

async function act({ table, people }: Office, random: () => number): Promise<unknown> {
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const who = pick(people);
  const [task, action] = [pick(await tasksOf(who)), random()];
  if (action < 0.1) return table.set(pick(ROWS), 0, pick(['near', 'far']));
  if (action < 0.2) return table.set(pick(ROWS), pick([1, 2]), 'x');
  if (action < 0.3) return who.report(pick(ROWS), pick([1, 2]));
  if (action < 0.4) return who.undo();
  if (!task) return;
  if (action < 0.45) return handBackTask(who.person, { taskId: task.id });
  if (action < 0.5) {
    await claimTask(who.person, { kind: task.kind });
    const claimed = { assigneeId: who.person.actor.id, state: 'claimed' } as const;
    await db.task.updateMany({ where: claimed, data: { claimedUntil: new Date(0) } });
    return table.set(0, 0, `${action}`);
  }
  if (task.kind === 'repair') return who.set(task.row, task.column, `${action}`);
  return who.judge(task.row, task.column, pick(['accept', 'accept', 'sendBack', 'overturn']));
}

async function describeTasks({ table, jobIds }: Office) {
  const runs = await db.jobRun.findMany({ where: { job: { datasetId: table.datasetId } } });
  return (await openTasks(table)).map(({ holder, kind, column, rows, weight, jobRunId }) => {
    const job = jobIds.indexOf(runs.find(({ id }) => id === jobRunId).jobId);
    return `${holder}: ${kind} ${column}/${rows} for job ${job}, weighing ${weight}`;
  });
}

test.each(SEEDS)('narrow passes end in the same tasks as whole ones, from seed %i', async (seed) => {
  const [narrow, whole] = [await openOffice(), await openOffice()];
  for (let turn = 0; turn <= ACTIONS; turn++) {
    await eraseMarks(db, [whole.table.datasetId]);
    await Promise.all(
      [narrow, whole].map(async (office) => {
        if (turn > 0) {
          await act(office, seededRandom(seed, `${turn}`)).catch((error) => {
            if (!(error instanceof Refusal)) throw error;
          });
        }
        await settle(office.table, FOUND);
      }),
    );
    expect(await describeTasks(narrow), `after turn ${turn}`).toEqual(await describeTasks(whole));
  }
});

const claimPass = async ({ datasetId }: TestTable) =>
  claim(ada, (await db.run.findFirstOrThrow({ where: { datasetId, kind: 'route', state: 'queued' } })).id);

/** How many tasks the waiting pass looks at. */
async function tasksLookedAt(table: TestTable): Promise<number> {
  const run = await claimPass(table);
  const { tasks } = await surveyDataset(table.person, run);
  await routeWork(table.person, run);
  return tasks.length;
}

test('a pass looks at all the tasks only after a change to people, or after a pass that failed', async () => {
  const table = await importForTeam(ada, FILE);
  const sam = await table.join('Sam', 'curator');
  await startTestJob(table, { cells: [cellsOf(table, [1])], repairers: ANYONE });
  await settle(table);
  await table.set(3, 1, 'x');
  expect(await tasksLookedAt(table)).toBe(1);
  await limit(sam, 50);
  expect(await tasksLookedAt(table)).toBe(ROWS.length - 1);
  await table.set(4, 1, 'x');
  await db.run.update({ where: { id: (await claimPass(table)).id }, data: { state: 'failed' } });
  await table.set(5, 1, 'x');
  expect(await tasksLookedAt(table)).toBe(ROWS.length - 1);
});

test('passes on two datasets run side by side, and share a person’s capacity', async () => {
  const tables = [await importForTeam(ada, [['Town'], ['a']]), await importForTeam(ada, [['Town'], ['b']])];
  const { person } = await tables[0].join('Sam', 'curator');
  await db.membership.create({
    data: { datasetId: tables[1].datasetId, userId: person.actor.id, role: 'curator' },
  });
  await limit(tables[0].as(person), 1);
  for (const table of tables) await startTestJob(table, { repairers: ANYONE });
  const [first, second] = [await claimPass(tables[0]), await claimPass(tables[1])];
  // The second has seen Sam's room by the time that the first takes it.
  const overtaken = new Proxy(db, {
    get: (target, name) =>
      name === '$transaction'
        ? (work) => routeWork(tables[0].person, first).then(() => target.$transaction(work))
        : target[name],
  });
  await routeWork({ ...tables[1].person, db: overtaken }, second);
  expect([await routed(tables[0]), await routed(tables[1])]).toEqual([
    ['Sam: repair 0/0'],
    ['nobody: repair 0/0'],
  ]);
  await tables[0].as(person).set(0, 0, 'A');
  expect([await routed(tables[0]), await routed(tables[1])]).toEqual([[], ['Sam: repair 0/0']]);
});
