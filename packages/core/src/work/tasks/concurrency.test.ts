import { expect, test } from 'vitest';
import { requestRouting } from '../../platform/runs/request-routing';
import { ANYONE, importForTeam, openTasks, settle, setUpFile, startTestJob } from '../../testing';
import { claimRows, claimTask, reassignTasks } from '../../use-cases';

const { services, ada } = await setUpFile();
const CLAIMERS = 20;

const table = await importForTeam(ada, [
  ['Town'],
  ...Array.from({ length: 2 * CLAIMERS }, (_, row) => [`t${row}`]),
]);

/** Each as if on a server of their own: no connection, cache or turn at a lock is shared. */
const people = [];
for (let index = 0; index < CLAIMERS; index++) {
  const { actor } = (await table.join(`Person ${index}`, 'curator', 'validator')).person;
  const own = services.connect();
  // A client's first query is slow, and would spread the race out.
  await own.db.user.count();
  people.push({ ...own, queue: table.person.queue, actor });
}

/** Their pools would otherwise keep more connections between them than Postgres allows. */
const hangUp = () => Promise.all(people.map(({ db }) => db.$disconnect()));

test('twenty curators who claim at once share the rows to label, and never a row', async () => {
  const offered = Array.from({ length: 30 }, (_, row) => row);
  await table.offer(offered);
  const claims = await Promise.all(people.map((person) => claimRows(person, table)));
  expect(claims.flatMap(({ rows }) => rows).sort((a, b) => a - b)).toEqual(offered);
  await hangUp();
});

test('twenty validators who claim while their tasks are reassigned never hold the same one', async () => {
  const jobId = await startTestJob(table, { validators: ANYONE });
  await settle(table);
  const claimAll = () => Promise.all(people.map((person) => claimTask(person, { kind: 'validate' })));
  const first = await claimAll();
  expect(new Set(first.map(({ taskId }) => taskId)).size).toBe(CLAIMERS);

  // Each loses the very task that they are about to claim again.
  const moves = first.map(({ taskId }, index) => ({
    taskId,
    userId: people[(index + 1) % CLAIMERS].actor.id,
  }));
  const [raced] = await Promise.all([
    claimAll(),
    ...moves.map(({ taskId, userId }) =>
      reassignTasks(table.person, { jobId, which: { taskIds: [taskId] }, userId }),
    ),
  ]);
  const tasks = await openTasks(table);
  for (const { taskId, userId } of moves)
    expect(tasks.find(({ id }) => id === taskId).assigneeId).toBe(userId);
  for (const { id, assigneeId } of tasks.filter(({ state }) => state === 'claimed')) {
    expect(raced[people.findIndex(({ actor }) => actor.id === assigneeId)].taskId).toBe(id);
  }

  const [last] = await Promise.all([claimAll(), settle(table)]);
  const claimed = (await openTasks(table)).filter(({ state }) => state === 'claimed');
  expect(new Map(claimed.map(({ id, assigneeId }) => [id, assigneeId]))).toEqual(
    new Map(last.map(({ taskId }, index) => [taskId, people[index].actor.id])),
  );
  expect(claimed).toHaveLength(CLAIMERS);
  await hangUp();
});

test('a request for routing holds only the oldest of the passes that wait, so two cannot deadlock', async () => {
  const { db } = services;
  const { datasetId } = await db.table.findUniqueOrThrow({ where: { id: table.tableId } });
  const data = { datasetId, kind: 'route', requesterId: ada.actor.id } as const;
  const [older, newer] = [await db.run.create({ data }), await db.run.create({ data })];
  await db.$transaction(async (tx) => {
    expect(await requestRouting(tx, { id: datasetId })).toEqual([
      { id: older.id, kind: 'route', attempt: 0 },
    ]);
    const free = await db.$queryRaw`
      SELECT id::text FROM "Run" WHERE kind = 'route' AND state = 'queued' FOR NO KEY UPDATE SKIP LOCKED`;
    expect(free).toEqual([{ id: newer.id }]);
  });
});

test('of two curators who edit one cell at once, the second is shown both values', async () => {
  const values = ['Leek', 'Bath'];
  const basedOn = await table.version();
  const results = await Promise.allSettled(
    values.map((value, index) => table.as(people[index]).set(0, 0, value, { basedOn })),
  );
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  const won = results.findIndex(({ status }) => status === 'fulfilled');
  expect(results[1 - won].reason).toMatchObject({
    code: 'conflict',
    message: `Person ${won} got to Town in row 1 first. It now says “${values[won]}”, and you gave “${values[1 - won]}”.`,
  });
  expect((await table.cell(0, 0)).value).toBe(values[won]);
});
