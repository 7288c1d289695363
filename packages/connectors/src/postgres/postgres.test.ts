import { withConnection } from '@emend/database';
import { createTestDatabase } from '@emend/database/testing';
import { tableFromRows } from '@emend/table';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { connectorFor } from '..';
import { IDENTITY_SQL } from '../guard';
import { certificate, has, postgresConnection, startCutter, startPgBouncer } from '../testing';
import { expectRoundTrip, type Server, testAsDatabase, typedTable } from '../testing/database-contract';
import { extractOf } from '../testing/extracts';

let database: Awaited<ReturnType<typeof createTestDatabase>>;
let server: Server;

beforeAll(async () => {
  database = await createTestDatabase({ empty: true });
  const connection = postgresConnection(database.url);
  const runAfter = (first: string) => (sql: string) =>
    withConnection(database.url, async (client) => {
      await client.query(first);
      await client.query(sql);
    });
  server = {
    connection,
    run: runAfter('SELECT'),
    scriptRunners: [
      runAfter('SELECT'),
      runAfter('SET standard_conforming_strings = off; SET backslash_quote = off'),
    ],
    series: (count) => `generate_series(1, ${count}) AS n`,
  };
  const unusual = [
    "TimeZone = 'Asia/Kathmandu'",
    "DateStyle = 'German'",
    "IntervalStyle = 'sql_standard'",
    'extra_float_digits = -5',
    "bytea_output = 'escape'",
  ];
  await server.run(
    unusual.map((setting) => `ALTER DATABASE ${connection.database} SET ${setting}`).join(';'),
  );
});
afterAll(() => database.drop());

testAsDatabase(() => server);

test('every type is read exactly and goes back, whatever the server’s settings', async () => {
  const { sql, expected } = typedTable([
    ['bigint', '9223372036854775807', '9223372036854775807', '-1', '-1'],
    ['numeric', '12345678901234567890.1234567890', '12345678901234567890.1234567890', "'NaN'", 'NaN'],
    ['numeric(6,2)', '1.5', '1.50', '0', '0.00'],
    ['float8', '0.1::float8 + 0.2', '0.30000000000000004', "'-Infinity'", '-Infinity'],
    ['real', '1.1', '1.1', '1e30', '1e+30'],
    ['boolean', 'true', 'true', 'false', 'false'],
    ['date', "'0044-03-15 BC'", '0044-03-15 BC', "'infinity'", 'infinity'],
    ['timestamp', "'2025-03-30 02:30:00.000001'", '2025-03-30 02:30:00.000001', "'-infinity'", '-infinity'],
    [
      'timestamptz(3)',
      "'2025-03-30 02:30+02'",
      '2025-03-30 00:30:00+00',
      "'1800-01-01 00:00Z'",
      '1800-01-01 00:00:00+00',
    ],
    ['time', "'24:00'", '24:00:00', "'1:02:03.5'", '01:02:03.5'],
    ['timetz', "'10:00+02'", '10:00:00+02', "'10:00+00'", '10:00:00+00'],
    ['interval', "'1 month 2 days 3.5 s'", 'P1M2DT3.5S', "'-1 hour'", 'PT-1H'],
    ['json', `'{"b": 1.10,  "a":1}'`, '{"b": 1.10,  "a":1}', "'null'", 'null'],
    ['jsonb', `'{"b":12345678901234567890,"a":""}'`, '{"a": "", "b": 12345678901234567890}', `'""'`, '""'],
    ['text[]', `ARRAY['a,b', NULL, '', 'NULL']`, '{"a,b",NULL,"","NULL"}', "'{}'", '{}'],
    ['bytea', "'\\x00ff'", '\\x00ff', "''", '\\x'],
    ['text', "'😀\\'", '😀\\', "''", ''],
    ['char(4)', "'ab'", 'ab', "''", ''],
    [
      'uuid',
      "'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'",
      'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11',
      `'${'0'.repeat(32)}'`,
      '00000000-0000-0000-0000-000000000000',
    ],
    ['inet', "'10.0.0.1'", '10.0.0.1', "'10.0.0.0/8'", '10.0.0.0/8'],
    ['bit(3)', "'101'", '101', "'000'", '000'],
    ['point', "'(1,2.5)'", '(1,2.5)', "'(0,0)'", '(0,0)'],
    ['"Mood"', "'glad'", 'glad', "''", ''],
    ['flag', 'true', 'true', 'false', 'false'],
  ]);
  await server.run(`CREATE TYPE "Mood" AS ENUM ('glad', ''); CREATE DOMAIN flag AS boolean; ${sql}`);
  await expectRoundTrip(server, expected);
});

test('a query cannot write through a function', async () => {
  await server.run('CREATE SEQUENCE counter');
  const connector = await connectorFor(server.connection);
  await expect(connector.read({ query: "SELECT nextval('counter')" })).rejects.toThrow(
    'read-only transaction',
  );
});

test('what a trigger, a deferred key or a NUL would spoil is reported for its cell', async () => {
  await server.run(`CREATE TABLE shouted (id int PRIMARY KEY, name text, boss int REFERENCES shouted DEFERRABLE INITIALLY DEFERRED);
    INSERT INTO shouted VALUES (1), (2), (3), (4);
    CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.name = upper(NEW.name); RETURN NEW; END';
    CREATE TRIGGER shout BEFORE UPDATE ON shouted FOR EACH ROW EXECUTE FUNCTION shout()`);
  const changes = [
    ['name', 'ann'],
    ['name', 'BOB'],
    ['boss', '9'],
    ['name', 'A\0'],
  ].map(([column, now], at) => ({ key: [`${at + 1}`], column, was: null, now }));
  const connector = await connectorFor(server.connection);
  expect(
    await connector.update?.({ target: { table: 'shouted' }, key: ['id'], changes, isDryRun: true }),
  ).toEqual([
    { status: 'refused', reason: 'The database would hold “ANN” instead.' },
    { status: 'written' },
    { status: 'refused', reason: expect.stringContaining('foreign key') },
    { status: 'refused', reason: 'Postgres cannot hold a NUL character.' },
  ]);
});

test('a row that someone changes during the update is a conflict', async () => {
  await server.run("CREATE TABLE raced (id int PRIMARY KEY, name text); INSERT INTO raced VALUES (1, 'a')");
  const connector = await connectorFor(server.connection);
  await withConnection(database.url, async (other) => {
    await other.query("BEGIN; UPDATE raced SET name = 'theirs'");
    const outcomes = connector.update?.({
      target: { table: 'raced' },
      key: ['id'],
      changes: [{ key: ['1'], column: 'name', was: 'a', now: 'ours' }],
    });
    const waiters =
      'SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))';
    await expect.poll(async () => (await other.query(waiters)).rowCount).toBe(1);
    await other.query('COMMIT');
    expect(await outcomes).toEqual([{ status: 'conflict', found: 'theirs' }]);
  });
});

test('a name that Postgres would cut short is refused', async () => {
  const write = { target: { table: 'named' }, stamp: 'a', table: tableFromRows(['é'.repeat(32)], [['a']]) };
  await expect((await connectorFor(server.connection)).writeTable?.(write)).rejects.toThrow(
    'limit of 63 bytes',
  );
});

test('Emend’s own database is refused at any address, and its neighbour is not', async ({
  onTestFinished,
}) => {
  const own = await createTestDatabase();
  const cutter = await startCutter(server.connection.port);
  onTestFinished(() => cutter.stop().then(own.drop));
  const ownDatabase = await withConnection(
    own.url,
    async (client) => (await client.query(IDENTITY_SQL)).rows[0].identity,
  );
  const disguised = await connectorFor(
    { ...postgresConnection(own.url), host: 'localhost', port: cutter.port },
    { ownDatabase },
  );
  await expect(disguised.read({ query: 'SELECT 1' })).rejects.toMatchObject({ code: 'forbidden' });
  await (await connectorFor(server.connection, { ownDatabase })).test();
});

test('a blank password is not filled from the environment, and TLS is not given up', async () => {
  vi.stubEnv('PGPASSWORD', server.connection.password);
  await expect((await connectorFor({ ...server.connection, password: '' })).test()).rejects.toMatchObject({
    code: 'denied',
  });
  await expect((await connectorFor({ ...server.connection, tls: 'verify' })).test()).rejects.toThrow(
    'does not offer TLS',
  );
});

test.runIf(has('pgbouncer'))(
  'a certificate must be trusted, and for the host',
  async ({ onTestFinished }) => {
    const { url, stop } = await startPgBouncer(database.url);
    onTestFinished(stop);
    const { cert: ca } = await certificate();
    const tried = async (settings: object) =>
      (await connectorFor({ ...postgresConnection(url), tls: 'verify', ...settings })).test();
    await tried({ ca });
    await tried({ tls: 'unverified' });
    await expect(tried({})).rejects.toThrow('is not trusted');
    await expect(tried({ ca, host: 'localhost' })).rejects.toThrow('for another name');
  },
);

test.runIf(has('pgbouncer'))('it works through PgBouncer', async ({ onTestFinished }) => {
  const { url, stop } = await startPgBouncer(database.url);
  onTestFinished(stop);
  await server.run("CREATE TABLE pooled AS SELECT 1 AS id, '2025-01-02 03:04Z'::timestamptz AS at");
  const connector = await connectorFor(postgresConnection(url));
  const changes = [
    { key: ['1'], column: 'at', was: '2025-01-02 03:04:00+00', now: '2025-01-02T10:00+02:00' },
  ];
  await connector.update?.({ target: { table: 'pooled' }, key: ['id'], changes });
  expect((await extractOf(connector, { table: 'pooled' })).rows).toEqual([['1', '2025-01-02 08:00:00+00']]);
});
