import { existsSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connectorFor } from '..';
import { certificate, has, startMariadb } from '../testing';
import { expectRoundTrip, type Server, testAsDatabase, typedTable } from '../testing/database-contract';
import { extractOf } from '../testing/extracts';

const mysqld = process.env.EMEND_TEST_MYSQLD;

describe.runIf(mysqld || has('mariadbd'))(mysqld ? 'MySQL' : 'MariaDB', () => {
  let mariadb: Awaited<ReturnType<typeof startMariadb>>;
  let server: Server;

  beforeAll(async () => {
    mariadb = await startMariadb(
      ['--default-time-zone=+05:45', '--sql-mode=NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH'],
      mysqld,
    );
    await mariadb.run('SET GLOBAL sql_select_limit = 2');
    const inMode = (mode: string) => (sql: string) =>
      mariadb.run(`SET sql_mode = '${mode}', sql_select_limit = 99999; ${sql}`);
    server = {
      connection: mariadb.connection,
      run: inMode('ANSI_QUOTES'),
      // The script sets a mode of its own, which someone may leave out.
      scriptRunners: ['', 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'].map(
        (mode) => (script) => inMode(mode)(script.replace(/, sql_mode = '.*?'/, '')),
      ),
      series: (count) =>
        `JSON_TABLE(concat('[', repeat('0,', ${count - 1}), '0]'), '$[*]' COLUMNS (n FOR ORDINALITY)) AS series`,
    };
  });
  afterAll(() => mariadb?.stop());

  testAsDatabase(() => server);

  test('every type is read exactly and goes back, whatever the server’s settings', async () => {
    const { sql, expected } = typedTable([
      ['bigint unsigned', '18446744073709551615', '18446744073709551615', '0', '0'],
      [
        'decimal(40,10)',
        '12345678901234567890.123456789',
        '12345678901234567890.1234567890',
        '-0.5',
        '-0.5000000000',
      ],
      ['double', '0.1e0 + 0.2e0', '0.30000000000000004', '1e300', '1e+300'],
      ['float', '1.2345678', '1.2345678', '16777216', '16777216'],
      ['boolean', 'true', '1', '2', '2'],
      ['bit(10)', "b'1000000001'", '513', '0', '0'],
      ['year', '2025', '2025', '1901', '1901'],
      ['date', "'0000-00-00'", '0000-00-00', "'2025-00-10'", '2025-00-10'],
      [
        'datetime(6)',
        "'2025-03-30 02:30:00.00001'",
        '2025-03-30 02:30:00.00001',
        "'0000-00-00'",
        '0000-00-00 00:00:00',
      ],
      ['timestamp', "'2025-03-30 05:45:00'", '2025-03-30 00:00:00+00', '0', '0000-00-00 00:00:00+00'],
      ['time(1)', "'-838:59:58.5'", '-838:59:58.5', "'0:00'", '00:00:00'],
      [
        'json',
        `'{"b": 1.10,  "a":1}'`,
        mysqld ? '{"a": 1, "b": 1.1}' : '{"b": 1.10,  "a":1}',
        "'null'",
        'null',
      ],
      ['blob', "X'00ff'", '\\x00ff', "''", '\\x'],
      ['text', "'😀\\0\\\\'", '😀\0\\', "''", ''],
      ['varchar(5) CHARACTER SET latin1', "'é€'", 'é€', "'É '", 'É '],
      ['char(4)', "'ab'", 'ab', "''", ''],
      ["enum('it''s','2','1')", "'it''s'", "it's", "'1'", '1'],
      ["set('a','b')", "'a,b'", 'a,b', "''", ''],
      [
        'point',
        'point(0, 0)',
        `\\x000000000101000000${'0'.repeat(32)}`,
        'point(0, 2)',
        `\\x000000000101000000${'0'.repeat(30)}40`,
      ],
    ]);
    await server.run(sql);
    await expectRoundTrip(server, expected);
  });

  test('a query can neither write a file nor change the server', async () => {
    const connector = await connectorFor(server.connection);
    const file = `${mariadb.folder}/out`;
    for (const query of [
      `SELECT 1 INTO OUTFILE '${file}'`,
      `SELECT 1) AS a INTO OUTFILE '${file}' -- `,
      'SET GLOBAL max_connections = 99',
    ])
      await expect(connector.read({ query })).rejects.toThrow('must be one SELECT');
    expect(existsSync(file)).toBe(false);
    await server.run(`CREATE TABLE calls (n int);
      CREATE FUNCTION note_call() RETURNS int BEGIN INSERT INTO calls VALUES (1); RETURN 1; END`);
    await expect(connector.read({ query: 'SELECT note_call() AS n' })).rejects.toThrow('READ ONLY');
  });

  test('a table that cannot roll back is not updated', async () => {
    await server.run(
      "CREATE TABLE old (id int PRIMARY KEY, name text) ENGINE = MyISAM; INSERT INTO old VALUES (1, 'a')",
    );
    const connector = await connectorFor(server.connection);
    const changes = [{ key: ['1'], column: 'name', was: 'a', now: 'b' }];
    await expect(
      connector.update?.({ target: { table: 'old' }, key: ['id'], changes, isDryRun: true }),
    ).rejects.toThrow('MyISAM, cannot roll');
    expect((await extractOf(connector, { table: 'old' })).rows).toEqual([['1', 'a']]);
  });

  test('a certificate must be trusted, and for the host', async () => {
    const { cert: ca } = await certificate();
    const tried = async (settings: object) =>
      (await connectorFor({ ...server.connection, tls: 'verify', ...settings })).test();
    await tried({ ca });
    await tried({ tls: 'unverified' });
    await expect(tried({})).rejects.toThrow('certificate was not accepted');
    await expect(tried({ ca, host: 'localhost' })).rejects.toThrow('certificate was not accepted');
  });
});
