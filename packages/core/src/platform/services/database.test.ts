import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { exportTable } from '../../publishing/exports/export-table';
import { addPerson, importRows, relayTo, setUpFile } from '../../testing';
import { getTable, listChangesets, listLoads } from '../../use-cases';
import { explain } from '../requests/explain';
import { allowLongQueries } from './database';

const { services, ada } = await setUpFile();
const { db } = services;

const PIECES = ['\0', '\u0001', '0', '1', 'NULL', '{', '}', '"', "'", '\\', ',', ' ', '\r\n', '😀', '\ufeff'];
const awkwardText = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));

test('any text comes back from a raw query, alone, in an array and inside a transaction', async () => {
  const property = fc.asyncProperty(awkwardText, fc.array(awkwardText), async (one, many) => {
    const ask = (client) => client.$queryRaw`SELECT ${one}::text AS one, ${many}::text[] AS many`;
    expect(await ask(db)).toEqual([{ one, many }]);
    expect(await db.$transaction(ask)).toEqual([{ one, many }]);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('text is escaped once, whichever way it goes in and comes out', async () => {
  const name = 'a\0\u00010';
  const { actor } = await addPerson(services, name);
  expect(await db.$queryRaw`SELECT id, name FROM "User" WHERE name = ${name}`).toEqual([
    { id: actor.id, name },
  ]);
  expect(await db.user.findMany({ where: { name } })).toMatchObject([{ name }]);
});

test('NUL and U+0001 survive in headers, names, notes, JSON and provenance', async () => {
  const text = 'a\0b\u0001c\u00010\u00011';
  const setAside = [{ line: 3, beforeRow: 1, fields: [text, text] }];
  const settings = { [text]: text };
  const table = await importRows(ada, [[text], [text]], { name: text, notes: [text], setAside, settings });
  const factors = [{ role: 'rule', key: text, name: text } as const];
  const runId = await table.propose([[{ row: 0, after: `${text}!`, pattern: text, reason: text, factors }]]);
  await table.decide('accept', runId, 0, { pattern: text });

  const { name, file } = await exportTable(ada, table);
  expect([name, await new Response(file).text()]).toEqual([text, `${text}\n${text}!\n${text},${text}\n`]);
  expect((await listLoads(ada, table)).loads[0]).toMatchObject({ fileName: `${text}.csv`, notes: [text] });
  expect(await db.import.findFirst({ where: { tableId: table.tableId } })).toMatchObject({ settings });
  expect((await getTable(ada, table)).name).toBe(text);
  expect((await listChangesets(ada, table)).changesets[0].summary).toContain(text);
  expect((await table.cell(0, 0)).history).toMatchObject([
    { value: `${text}!`, change: { before: text }, reason: text, factors: [{ name: 'Ada' }, { name: text }] },
  ]);
});

test('values that look like something else stay text in the ledger', async () => {
  const values = [
    ...PIECES,
    '',
    ' 007 ',
    '1e3',
    'true',
    '2020-01-02T03:04:05.000Z',
    '{"$type":"Param"}',
    'e\u0301',
  ];
  const table = await importRows(ada, [values, values.map(() => 'old'), values]);
  await table.label(
    0,
    values.map((value) => ({ kind: 'corrected', value })),
  );
  await table.label(
    1,
    values.map(() => ({ kind: 'right' })),
  );
  expect(await table.rows()).toEqual([values, values]);
  expect((await getTable(ada, table)).counts).toMatchObject({
    repaired: values.length,
    confirmed: values.length,
  });
  await expect(table.set(0, 0, '\ud83d')).rejects.toThrow('half of a character');
});

test('a transaction reads several relations at once, with no warning from the driver', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  const table = await importRows(ada, [['a'], ['1']]);
  const { version } = await table.set(0, 0, '2');
  const undo = await table.undo(version);
  const edit = await db.$transaction((tx) =>
    tx.changeset.findFirst({
      where: { tableId: table.tableId, version },
      include: { author: true, table: true, undos: true },
    }),
  );
  expect(edit).toMatchObject({ author: { name: 'Ada' }, table: { id: table.tableId }, undos: [undo] });
  expect(warn).not.toHaveBeenCalled();
});

test('a query ends at its time limit, with a message that says so', async () => {
  const table = await importRows(ada, [['a'], ['1']]);
  const hurried = services.connect({ queryLimitMs: 200 }).db;
  const where = { id: table.tableId };
  const failures = await db.$transaction(async (tx) => {
    await tx.table.update({ where, data: { seed: 1 } });
    const queries = [
      hurried.$executeRaw`SELECT pg_sleep(3600)`,
      hurried.table.update({ where, data: { seed: 2 } }),
    ];
    return Promise.all(
      queries.map((query) => query.catch((error) => explain(error, services.log, '').error.message)),
    );
  });
  expect(failures).toEqual(failures.map(() => expect.stringContaining('took too long')));
  expect(explain(new Error('Other'), services.log, '').error.message).toContain('went wrong');
  await hurried.$transaction(async (tx) => {
    await allowLongQueries(tx);
    expect(await tx.$queryRaw`SHOW statement_timeout`).toEqual([{ statement_timeout: '5min' }]);
  });
});

test('a query ends when its process has gone', async () => {
  const { url, setUp } = await relayTo(services.settings.databaseUrl);
  const sleepers = () =>
    db.$queryRaw`SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()`;
  const lost = services.connect({ databaseUrl: url }).db.$executeRaw`SELECT pg_sleep(3600)`.catch(() => {});
  await expect.poll(sleepers).toHaveLength(1);
  setUp(false);
  await lost;
  await expect.poll(sleepers).toHaveLength(0);
});
