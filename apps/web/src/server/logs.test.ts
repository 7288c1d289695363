import { inspect } from 'node:util';
import { importRows } from '@emend/core/testing';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { logConsole } from './log-console';
import { services } from './services';
import { Browser } from './testing/browser';
import { setUpSite } from './testing/site';

const site = await setUpSite();
const { admin, logged } = site;
const { db } = site.services;
const SECRET = 'hush4711';
const table = await importRows(site.ada, [[SECRET], [SECRET]], { name: SECRET });

beforeEach(() => {
  logged.length = 0;
  const printed = (['error', 'warn', 'log'] as const).map((level) => vi.spyOn(console, level));
  return () => {
    const calls = printed.flatMap(({ mock }) => mock.calls);
    vi.restoreAllMocks();
    expect(calls).toEqual([]);
    expect(logged.join('')).not.toContain(SECRET);
  };
});

const errors = () => logged.map((line) => JSON.parse(line)).filter(({ err }) => err);

async function change(sql, undo) {
  await db.$executeRawUnsafe(sql);
  onTestFinished(async () => void (await db.$executeRawUnsafe(undo)));
}

/** Postgres then quotes each new row of the table in its error. */
const refuseRows = (name) =>
  change(
    `ALTER TABLE "${name}" ADD CONSTRAINT broken CHECK (false) NOT VALID`,
    `ALTER TABLE "${name}" DROP CONSTRAINT broken`,
  );
const hide = (name) =>
  change(`ALTER TABLE "${name}" RENAME TO hidden`, `ALTER TABLE hidden RENAME TO "${name}"`);

test('a fault is logged with its route, its code and where it arose, and no comment or file name', async () => {
  await refuseRows('Comment');
  await refuseRows('Upload');
  const comment = { tableId: table.tableId, on: { columnId: table.columnIds[0], row: 0 }, text: SECRET };
  const response = await admin.post('/internal/call/addComment', comment);
  expect([response.status, await response.text()]).toEqual([500, expect.not.stringContaining(SECRET)]);
  await admin.send('POST', `/internal/upload?name=${SECRET}`, SECRET);
  expect(errors()).toMatchObject([{ route: 'addComment' }, { route: 'upload' }]);
  expect(JSON.stringify(errors()[0].err)).toMatch(/23514/);
  expect(errors()[0].err.stack.join()).toContain('add-comment.ts');
});

test('nor a search, or a name that is no route', async () => {
  await hide('Table');
  await admin.get(`/internal/download/${table.tableId}?search=${SECRET}`);
  await admin.post(`/internal/call/${SECRET}`);
  await admin.post(`/api/auth/reset-password/${SECRET}`);
  expect(errors()).toMatchObject([{ route: 'download' }]);
  expect(logged.filter((line) => line.includes('"route":"unknown"'))).toHaveLength(2);
});

test('nor what an agent sent', async () => {
  await hide('OutsideAgent');
  await admin.get(`/api/v1/agent/tasks/${SECRET}/cells?cursor=${SECRET}`, {
    authorization: `Bearer ${SECRET}`,
  });
  expect(errors()).toMatchObject([{ route: 'api/listAgentTaskCells' }]);
});

test('nor an address, password, link or session', async () => {
  const stranger = new Browser();
  await stranger.signIn(`${SECRET}@example.test`, SECRET);
  await stranger.post('/api/auth/reset-password', { token: SECRET, newPassword: SECRET + SECRET });
  await refuseRows('Session');
  const response = await stranger.signIn('ada@example.test', undefined, { 'user-agent': SECRET });
  expect(response.status).toBe(500);
  expect(errors()).toContainEqual(expect.objectContaining({ route: 'sign-in/email' }));
  for (const cookie of admin.cookies.values()) expect(logged.join('')).not.toContain(cookie.split('.')[0]);
});

test.each([
  ['Prisma', () => db.run.findMany({ where: { attempt: SECRET } })],
  ['Postgres', () => db.$queryRaw`SELECT ${SECRET}::text::int`],
  ['JSON', () => JSON.parse(SECRET)],
  ['a URL', () => new URL(`postgres://user:${SECRET}@[`)],
  ['a cause', () => Promise.reject(new Error('Outer', { cause: new AggregateError([new Error(SECRET)]) }))],
  ['a value that looks like a stack', () => Promise.reject(new Error(`\n    at ${SECRET} (a.ts:1:1)`))],
  ['a plain value', () => Promise.reject(SECRET)],
])('nor the value in an error of %s, however it is logged', async (_, provoke) => {
  const err = await (async () => provoke())().catch((error) => error);
  expect(inspect(err, { depth: 5 })).toContain(SECRET);
  services().log.error({ err });
  if (err instanceof Error) services().log.error(err);
  expect(errors()[0].err.type).toBeTruthy();
});

test('nor what a run threw at the queue', async () => {
  const { queue } = services();
  const consumer = queue.consume('dedupe', 1, () => Promise.reject(new RangeError(SECRET)));
  queue.wake({ id: table.tableId, kind: 'dedupe' });
  await expect.poll(errors).toMatchObject([{ err: { type: 'RangeError' } }]);
  await consumer.close();
});

test('nor what Next prints', () => {
  const { warn, error } = console;
  logConsole(services().log);
  console.error('⨯', new TypeError(SECRET));
  console.warn(`Request body exceeded 16KB for /password/${SECRET}`);
  Object.assign(console, { warn, error });
  expect(errors()).toMatchObject([{ level: 50, err: { type: 'TypeError' } }, { level: 40 }]);
});
