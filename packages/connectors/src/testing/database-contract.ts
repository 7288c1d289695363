import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { readTable } from '@emend/formats';
import { tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Change, type Connector, changesAsSql, connectorFor, type Value } from '..';
import type { Family, Settings, Shape } from '../schema';
import { startCutter } from './cutter';
import { extractOf } from './extracts';

export interface Server {
  readonly connection: Settings<'postgres' | 'mysql'>;
  /** Takes several statements, with names in double quotes. */
  run(sql: string): Promise<unknown>;
  /** Runs a script as a person would, once for each way that the server may read a backslash. */
  readonly scriptRunners: ((script: string) => Promise<unknown>)[];
  /** A table of `n`, from 1. */
  series(count: number): string;
}

const AWKWARD = [
  '',
  ' ',
  'a ',
  "it's",
  '"',
  '\\',
  "\\'; DROP TABLE x; --",
  '$1 ? :a',
  '{a,"b"}',
  'NULL',
  'null',
  '😀é',
  '\uFEFFa',
  'a\r\nb\t\u2028',
  '%_',
];
const change = (key: Value, column: string, was: Value, now: Value): Change => ({
  key: [key],
  column,
  was,
  now,
});

/** What every kind of database must do. */
export function testAsDatabase(server: () => Server) {
  const open = async (port?: number, signal?: AbortSignal) => {
    const { connection } = server();
    return (await connectorFor(
      { ...connection, port: port ?? connection.port },
      { signal },
    )) as Required<Connector>;
  };
  const rowsOf = async (table: string) => (await extractOf(await open(), { table })).rows;
  const update = async (table: string, changes: Change[], isDryRun = false) =>
    (await open()).update({ target: { table }, key: ['id'], changes, isDryRun });
  const makeLarge = (table: string) =>
    server().run(`CREATE TABLE ${table} (id int PRIMARY KEY, note varchar(99));
      INSERT INTO ${table} SELECT n, concat('note ', n) FROM ${server().series(12_000)} ORDER BY n DESC`);

  test('a table is listed, and read in the order of its key, with its shape', async () => {
    await server().run(`CREATE TABLE "odd ""na\`me?" (b int, "a'$1?" varchar(5) NOT NULL, "2024" text, PRIMARY KEY ("a'$1?", b));
      INSERT INTO "odd ""na\`me?" VALUES (2, 'x', ''), (1, 'x', NULL), (3, 'a', 'null')`);
    const connector = await open();
    const { sources } = await connector.list('odd "');
    expect(sources).toMatchObject([{ table: 'odd "na`me?' }]);
    const { shape, rows, table } = await extractOf(connector, sources[0]);
    expect(table.header).toEqual(['b', "a'$1?", '2024']);
    expect(rows).toEqual([
      ['3', 'a', 'null'],
      ['1', 'x', null],
      ['2', 'x', ''],
    ]);
    expect(shape?.key).toEqual(["a'$1?", 'b']);
    expect(shape?.columns.map(({ family, isNullable }) => [family, isNullable])).toEqual([
      ['integer', false],
      ['text', false],
      ['text', true],
    ]);
    const changes = [{ key: ['x', '1'], column: '2024', was: null, now: 'a' }];
    expect(
      await connector.update({ target: { table: 'odd "na`me?' }, key: shape?.key ?? [], changes }),
    ).toEqual([{ status: 'written' }]);
  });

  test('a query keeps its order, and may end in a comment or a semicolon', async () => {
    const query = `SELECT n, n * 2 AS twice FROM ${server().series(3)} ORDER BY n DESC`;
    for (const end of [' -- why', ';'])
      expect((await extractOf(await open(), { query: query + end })).rows).toEqual([
        ['3', '6'],
        ['2', '4'],
        ['1', '2'],
      ]);
  });

  test.each([
    'DELETE FROM kept',
    'DELETE FROM kept RETURNING id',
    'SELECT 1; DELETE FROM kept',
    'SELECT 1; COMMIT; DELETE FROM kept',
    'WITH gone AS (DELETE FROM kept RETURNING id) SELECT * FROM gone',
    'DROP TABLE kept',
  ])('the server refuses %s', async (query) => {
    await server().run('DROP TABLE IF EXISTS kept; CREATE TABLE kept (id int); INSERT INTO kept VALUES (1)');
    await expect((await open()).read({ query })).rejects.toThrow('must be one SELECT');
    expect(await rowsOf('kept')).toEqual([['1']]);
  });

  test('each failure has its code, and none has the password', async () => {
    await server().run('CREATE TABLE bare (id int)');
    const connector = await open();
    await expect(connector.read({ table: 'bare' })).rejects.toMatchObject({ code: 'empty' });
    await expect(connector.read({ table: 'absent' })).rejects.toMatchObject({ code: 'missing' });
    await expect(connector.read({ query: "SELECT repeat('x', 100001) AS a" })).rejects.toThrow(
      'Column 1 of row 1 is over the limit',
    );
    const stranger = await connectorFor({ ...server().connection, password: 'hunter2' });
    const error = await stranger.test().catch((error) => error);
    expect(error.code).toBe('denied');
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain('hunter2');
  });

  test('an update tells each outcome, the same in a dry run, and can be repeated and reverted', async () => {
    await server().run(`CREATE TABLE people (id varchar(9), name varchar(9), fee decimal(6,2));
      INSERT INTO people VALUES ('a', 'ann', 1), ('b', 'BOB', 2), ('c', 'Cy', 3), ('d', 'di', 4), ('d', 'x', 4),
        ('E', 'ed', 5), ('f', '', 6), ('g', 'gus ', 7), ('h', 'hal', 8), ('H', 'hal', 8)`);
    const before = await rowsOf('people');
    const cases = [
      [change('a', 'name', 'ann', 'Ann'), { status: 'written' }],
      [change('a', 'fee', '1.00', '1.5'), { status: 'written' }],
      [change('h', 'name', 'hal', null), { status: 'written' }],
      [change('b', 'name', 'bob', 'Bob'), { status: 'conflict', found: 'BOB' }],
      [change('c', 'name', 'cy', 'Cy'), { status: 'already' }],
      [change('d', 'name', 'di', 'Di'), { status: 'ambiguous' }],
      [change('e', 'name', 'ed', 'Ed'), { status: 'missing' }],
      [change('f', 'name', null, 'Flo'), { status: 'conflict', found: '' }],
      [change('g', 'name', 'gus', 'Gus'), { status: 'conflict', found: 'gus ' }],
      [change('g', 'id', 'g', 'G'), { status: 'refused', reason: 'The column is part of the key.' }],
      [change(null, 'name', 'a', 'b'), { status: 'refused', reason: 'The row has no key.' }],
      [change('g', 'age', '1', '2'), { status: 'refused', reason: 'The table has no such column.' }],
    ] as const;
    const [changes, outcomes] = [cases.map(([change]) => change), cases.map(([, outcome]) => outcome)];
    expect(await update('people', changes, true)).toEqual(outcomes);
    expect(await rowsOf('people')).toEqual(before);
    expect(await update('people', changes)).toEqual(outcomes);
    const after = await rowsOf('people');
    expect(after).toHaveLength(before.length);
    expect(after).toEqual(
      expect.arrayContaining([['a', 'Ann', '1.50'], ...before.slice(1, 8), ['h', null, '8.00'], before[9]]),
    );
    const written = changes.slice(0, 3);
    expect(await update('people', written)).toEqual(written.map(() => ({ status: 'already' })));
    await update(
      'people',
      written.map((change) => ({ ...change, was: change.now, now: change.was })),
    );
    expect((await rowsOf('people')).sort()).toEqual(before.sort());
  });

  test('a value that would be refused, rounded or cut is reported for its cell, and the rest are written', async () => {
    await server().run(`CREATE TABLE strict_ (id int PRIMARY KEY, small smallint, fee decimal(6,2), code varchar(3), day date,
        ratio float4, must varchar(3) NOT NULL DEFAULT 'x', once int UNIQUE, low int, high int, CHECK (low <= high));
      INSERT INTO strict_ (id) SELECT n FROM ${server().series(20)}; UPDATE strict_ SET once = 7, low = 1, high = 2 WHERE id = 20`);
    const misfits = [
      ['small', '70000'],
      ['small', '1.5'],
      ['small', 'N/A'],
      ['fee', '1.005'],
      ['fee', '12345'],
      ['code', 'abcd'],
      ['code', 'abc '],
      ['day', '2025-02-30'],
      ['day', '01/02/2025'],
      ['day', '2025-01-02 10:00'],
      ['ratio', '16777217'],
      ['once', '7'],
    ].map(([column, now], at) => change(`${at + 1}`, column, null, now));
    misfits.push(change('13', 'must', 'x', null));
    const fits = [
      change('1', 'code', null, '😀😀😀'),
      change('15', 'small', null, '+07'),
      change('14', 'ratio', null, '0.1'),
      change('20', 'low', '1', '5'),
      change('20', 'high', '2', '6'),
    ];
    for (const isDryRun of [true, false]) {
      const outcomes = await update('strict_', [...misfits, ...fits], isDryRun);
      expect(outcomes.map(({ status }) => status)).toEqual([
        ...misfits.map(() => 'refused'),
        ...fits.map(() => 'written'),
      ]);
    }
    const filled = (await rowsOf('strict_')).flatMap((row) =>
      row.slice(1).filter((value) => value !== null && value !== 'x'),
    );
    expect(filled).toEqual(['😀😀😀', '0.1', '7', '7', '5', '6']);
  });

  test('any text goes to a new table and through an update, and a script does the same', async () => {
    const random = fc.sample(fc.string({ unit: 'binary', maxLength: 8 }), { numRuns: 40, seed: 1 });
    const texts = [...new Set([...AWKWARD, ...random.map((text) => text.replaceAll('\0', ''))])];
    const table = tableFromRows(
      ['id', 'a\\"`\'b'],
      texts.map((text) => [text, text]),
    );
    const changes = texts.map((text, at) =>
      change(text, table.header[1], text, texts[(at + 1) % texts.length]),
    );
    const expected = changes.map(({ key, now }) => [key[0], now]).sort();
    const connector = await open();
    await connector.writeTable({ target: { table: 'texts' }, stamp: 'a', table });
    expect(await update('texts', changes)).toEqual(changes.map(() => ({ status: 'written' })));
    expect((await rowsOf('texts')).sort()).toEqual(expected);

    for (const [at, runScript] of server().scriptRunners.entries()) {
      const target = { table: `script\\'${at}` };
      const twins = [
        ['twin', 'a'],
        ['twin', 'b'],
        ['case', 'A'],
      ];
      await connector.writeTable({
        target,
        stamp: 'a',
        table: tableFromRows(table.header, [...texts.map((text) => [text, text]), ...twins]),
      });
      const { shape } = await extractOf(connector, target);
      const passedOver = ['twin', 'case'].map((key) => change(key, table.header[1], 'a', 'z'));
      await runScript(
        [
          ...changesAsSql({
            shape: shape as NonNullable<typeof shape>,
            target,
            key: ['id'],
            changes: [...changes, ...passedOver],
          }),
        ].join(''),
      );
      expect((await rowsOf(target.table)).sort()).toEqual([...expected, ...twins].sort());
    }
  });

  test('a script changes a row’s cells together, or those that it can, and leaves out what would be rounded', async () => {
    await server().run(`CREATE TABLE spans (id int PRIMARY KEY, low int, high int, at_ time, CHECK (low <= high));
      INSERT INTO spans (id, low, high) VALUES (1, 1, 2), (2, 1, 9)`);
    const changes = ['1', '2'].flatMap((id) => [change(id, 'low', '1', '5'), change(id, 'high', '2', '6')]);
    changes.push(change('1', 'at_', null, '10:00:00.1234567'));
    const { shape } = await extractOf(await open(), { table: 'spans' });
    const script = [
      ...changesAsSql({
        shape: shape as NonNullable<typeof shape>,
        target: { table: 'spans' },
        key: ['id'],
        changes,
      }),
    ].join('');
    expect(script).toContain('-- Change 5 is left out.');
    await server().scriptRunners[0](script);
    expect(await rowsOf('spans')).toEqual([
      ['1', '5', '6', null],
      ['2', '5', '9', null],
    ]);
  });

  test('a table from a file takes the types of its values', async () => {
    const file =
      '{"n":1,"x":0.1,"ok":true,"list":[1],"s":""}\n{"n":null,"x":1e21,"ok":false,"list":null,"s":null}\n';
    const bytes = () => Readable.from([Buffer.from(file)]);
    const reading = await readTable(bytes());
    const original = { name: 'a.jsonl', open: bytes, reading, mayKeepRest: true };
    const write = { target: { table: 'filed' }, stamp: 'a', table: reading.table, original };
    expect(await (await open()).writeTable(write)).toEqual({ status: 'written', asText: [] });
    const truth = (text: string, digit: string) => (server().connection.kind === 'postgres' ? text : digit);
    expect(await rowsOf('filed')).toEqual([
      ['1', '0.1', truth('true', '1'), '[1]', ''],
      [null, '1e+21', truth('false', '0'), null, null],
    ]);
  });

  test('a table from another kind of database takes the nearest types', async () => {
    const values = {
      decimal: '1.50',
      date: '2025-03-30',
      timestamp: '2025-03-30 02:30:00.5',
      instant: '2025-03-30 00:30:00+00',
      time: '02:30:00',
      binary: '\\x00ff',
    };
    const columns = Object.keys(values).map((family) => ({
      name: family,
      type: 'unknown',
      family: family as Family,
      isNullable: true,
    }));
    const shape = {
      kind: server().connection.kind === 'mysql' ? 'postgres' : 'mysql',
      columns,
      key: [],
    } satisfies Shape;
    const table = tableFromRows(Object.keys(values), [Object.values(values)]);
    const connector = await open();
    await connector.writeTable({ target: { table: 'crossed' }, stamp: 'a', table, shape });
    const copy = await extractOf(connector, { table: 'crossed' });
    expect(copy.shape?.columns.map(({ family }) => family)).toEqual(Object.keys(values));
    expect(copy.rows).toEqual([Object.values(values)]);
  });

  test('a new table is text only where a value does not fit, replaces nothing, and is safe to repeat', async () => {
    await server().run(
      `CREATE TABLE priced (id int, fee decimal(6,2), code varchar(2), day date); INSERT INTO priced VALUES (1, 2, 'ab', '2025-01-02')`,
    );
    const connector = await open();
    const { original, shape, table: read } = await extractOf(connector, { table: 'priced' });
    const write = {
      target: { table: 'repriced' },
      stamp: "it's 1",
      original,
      shape,
      table: tableFromRows(read.header, [['99999999999', '2.5', 'abc', '']]),
    };
    expect(await connector.writeTable(write)).toEqual({ status: 'written', asText: ['id', 'code'] });
    expect(await connector.writeTable(write)).toMatchObject({ status: 'already' });
    await expect(connector.writeTable({ ...write, stamp: '2' })).rejects.toMatchObject({ code: 'exists' });
    await expect(connector.writeTable({ ...write, target: { table: 'priced' } })).rejects.toMatchObject({
      code: 'exists',
    });
    expect(await rowsOf('repriced')).toEqual([['99999999999', '2.50', 'abc', null]]);
  });

  test('a connection that is cut gives no shorter table, and leaves nothing half written', async ({
    onTestFinished,
  }) => {
    await makeLarge('cut');
    const cutter = await startCutter(server().connection.port);
    onTestFinished(cutter.stop);
    const connector = await open(cutter.port);
    const lost = { code: 'unreachable' };
    void cutter.cut({ way: 'down', when: (_, total) => total > 150_000 });
    await expect(extractOf(connector, { table: 'cut' })).rejects.toMatchObject(lost);

    const { table, rows } = await extractOf(connector, { table: 'cut' });
    expect(rows).toEqual(Array.from({ length: 12_000 }, (_, at) => [`${at + 1}`, `note ${at + 1}`]));
    /** Once the first batch has been written. */
    const cutAtSecond = (statement: RegExp) => {
      let seen = 0;
      void cutter.cut({
        way: 'up',
        when: (chunk) => statement.test(chunk.toString('latin1')) && ++seen === 2,
      });
    };
    const write = { target: { table: 'cut_copy' }, stamp: 'a', table };
    void cutter.cut({ way: 'up', when: (_, total) => total > 150_000 });
    await expect(connector.writeTable(write)).rejects.toMatchObject(lost);
    expect((await connector.list('cut_')).sources).toEqual([]);
    expect((await connector.list('emend')).sources).toEqual([]);
    expect(await connector.writeTable(write)).toMatchObject({ status: 'written' });

    const changes = rows.map(([id, note]) => change(id, 'note', note, 'mended'));
    cutAtSecond(/RELEASE SAVEPOINT/);
    await expect(connector.update({ target: { table: 'cut' }, key: ['id'], changes })).rejects.toMatchObject(
      lost,
    );
    expect(await rowsOf('cut')).toEqual(rows);
    expect(new Set((await update('cut', changes)).map(({ status }) => status))).toEqual(new Set(['written']));
  });

  test('a signal ends the wait for a server that has fallen silent', async ({ onTestFinished }) => {
    await makeLarge('stalled');
    const cutter = await startCutter(server().connection.port);
    onTestFinished(cutter.stop);
    for (const bytes of [0, 150_000]) {
      const stop = new AbortController();
      void cutter
        .cut({ way: 'down', when: (_, total) => total > bytes, stalls: true })
        .then(() => stop.abort(new Error('Enough')));
      const reading = (await open(cutter.port, stop.signal)).read({ table: 'stalled' });
      await expect(reading.then(({ bytes }) => buffer(bytes))).rejects.toThrow('Enough');
    }
  });
}

/** Reads a table of every type, copies it, and moves each value through an update and a script. */
export async function expectRoundTrip({ connection, scriptRunners }: Server, expected: Value[][]) {
  const connector = (await connectorFor(connection)) as Required<Connector>;
  const { rows, shape, table, original } = await extractOf(connector, { table: 'typed' });
  expect(rows).toEqual(expected);
  expect((await extractOf(connector, { query: 'SELECT * FROM typed ORDER BY id' })).rows).toEqual(expected);

  const target = { table: 'typed_copy' };
  expect(await connector.writeTable({ target, stamp: 'a', table, original, shape })).toEqual({
    status: 'written',
    asText: [],
  });
  const copy = await extractOf(connector, target);
  expect(copy.rows).toEqual(expected);
  expect(copy.shape?.columns.map(({ type }) => type)).toEqual(shape?.columns.map(({ type }) => type));

  const next = (row: number) => expected[(row + 1) % expected.length];
  const changes = expected.flatMap((values, row) =>
    table.header.slice(1).map((column, at) => change(values[0], column, values[at + 1], next(row)[at + 1])),
  );
  const outcomes = await connector.update({ target: { table: 'typed' }, key: ['id'], changes });
  expect(outcomes).toEqual(changes.map(({ was, now }) => ({ status: was === now ? 'already' : 'written' })));
  expect((await extractOf(connector, { table: 'typed' })).rows).toEqual(
    expected.map(([id], row) => [id, ...next(row).slice(1)]),
  );

  const reverted = changes.map((change) => ({ ...change, was: change.now, now: change.was }));
  await scriptRunners[0](
    [
      ...changesAsSql({
        shape: shape as NonNullable<typeof shape>,
        target: { table: 'typed' },
        key: ['id'],
        changes: reverted,
      }),
    ].join(''),
  );
  expect((await extractOf(connector, { table: 'typed' })).rows).toEqual(expected);
}

/** A type, then for each of two rows a value in SQL and the text that it is read as. A third row has nulls. */
export type TypeCase = [type: string, sql: string, text: string, sql: string, text: string];

export function typedTable(cases: TypeCase[]): { sql: string; expected: Value[][] } {
  const part = (at: number) => cases.map((item) => item[at]);
  const nulls = cases.map(() => null);
  return {
    sql: `CREATE TABLE typed (id bigint PRIMARY KEY, ${cases.map(([type], at) => `c${at} ${type} NULL`)});
      INSERT INTO typed VALUES (9007199254740992, ${part(1)}), (9007199254740993, ${part(3)}), (9007199254740994, ${nulls.map(String)})`,
    expected: [
      ['9007199254740992', ...part(2)],
      ['9007199254740993', ...part(4)],
      ['9007199254740994', ...nulls],
    ],
  };
}
