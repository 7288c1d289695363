import { tableFromIPC } from '@uwdata/flechette';
import fc from 'fast-check';
import { parquetMetadata } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { openDuckDb } from '../testing/duckdb';
import { read, sample } from '../testing/files';
import { rewritten } from '../testing/rewritten';
import { ParquetFile } from './parquet-file';

const duck = await openDuckDb();
const format = 'parquet';
const SCHEMA = `SELECT name, type, type_length, repetition_type, num_children, converted_type, scale, precision,
  if(logical_type LIKE 'IntType%', NULL, logical_type) FROM parquet_schema(FILE) OFFSET 1`;
const metadataOf = (file: Buffer) => parquetMetadata(file).key_value_metadata;

const SAMPLES = ['kinds', 'rare', 'pandas', 'duckdb', 'int96', 'intervals', 'polars'];

test.each(SAMPLES)('%s.parquet comes back with its schema, its metadata and its values', async (name) => {
  const file = sample(`${name}.parquet`);
  const back = await rewritten(file, { format });
  expect(await duck.query(back, SCHEMA)).toEqual(await duck.query(file, SCHEMA));
  expect(await duck.rows(back)).toEqual(await duck.rows(file));
  expect(metadataOf(back)).toEqual(metadataOf(file));
});

const moment = fc
  .date({ min: new Date('0001-01-01'), max: new Date('9999-12-30'), noInvalidDate: true })
  .map((date) => date.toISOString());
const quoted = (text: unknown) => `'${String(text).replaceAll("'", "''")}'`;
const orNull = (literal: fc.Arbitrary<string>) => fc.option(literal, { nil: 'NULL', freq: 4 });
const listOf = (literal: fc.Arbitrary<string>) =>
  fc.array(orNull(literal), { maxLength: 3 }).map((items) => `[${items}]`);
const integer = (bits: number, isSigned = true) => {
  const below = 2n ** BigInt(bits - Number(isSigned));
  return fc.bigInt({ min: isSigned ? -below : 0n, max: below - 1n }).map(quoted);
};
const decimal = (digits: number, scale: number) =>
  fc
    .bigInt({ min: 1n - 10n ** BigInt(digits), max: 10n ** BigInt(digits) - 1n })
    .map((unscaled) =>
      quoted(
        String(unscaled).replace(/\d+/, (all) =>
          all.padStart(scale + 1, '0').replace(new RegExp(`\\d{${scale}}$`), '.$&'),
        ),
      ),
    );
const word = fc.string({ unit: fc.constantFrom(...'a1 "\\é😀\n'), minLength: 1, maxLength: 4 }).map(quoted);
const day = moment.map((iso) => quoted(iso.slice(0, 10)));
/** A cell reads -0 as 0, so no repair can give it. */
const float = (numbers: fc.Arbitrary<number>) => numbers.map((number) => quoted(number + 0));

/** For each of DuckDB's types, values as SQL. */
const LITERALS = {
  TINYINT: integer(8),
  UINTEGER: integer(32, false),
  BIGINT: integer(64),
  UBIGINT: integer(64, false),
  'DECIMAL(4, 2)': decimal(4, 2),
  'DECIMAL(18, 1)': decimal(18, 1),
  'DECIMAL(38, 10)': decimal(38, 10),
  FLOAT: float(fc.float()),
  DOUBLE: float(fc.double()),
  BOOLEAN: fc.boolean().map(String),
  VARCHAR: word,
  BLOB: fc
    .uint8Array({ minLength: 1, maxLength: 3 })
    .map((bytes) => `unhex('${Buffer.from(bytes).toString('hex')}')`),
  UUID: fc.uuid().map(quoted),
  DATE: day,
  TIME: moment.map((iso) => quoted(iso.slice(11, -1))),
  TIMESTAMP: moment.map((iso) => quoted(`${iso.slice(0, -1)}001`)),
  TIMESTAMP_MS: moment.map((iso) => quoted(iso.slice(0, -1))),
  INTERVAL: fc
    .tuple(fc.nat(2), fc.nat(2), fc.nat())
    .map(([months, days, ms]) => quoted(`${months} months ${days} days ${ms} ms`)),
  'DOUBLE[][]': listOf(listOf(float(fc.double()))),
  'STRUCT(day DATE, tags VARCHAR[])[]': listOf(
    fc.tuple(orNull(day), orNull(listOf(word))).map(([day, tags]) => `{day: ${day}, tags: ${tags}}`),
  ),
  'MAP(DECIMAL(4, 2), BIGINT)': fc
    .tuple(decimal(4, 2), orNull(integer(64)))
    .map(([key, value]) => `MAP {${key}: ${value}}`),
};

test('any typed table, repaired and put in another order, is the one that DuckDB writes for those values', async () => {
  const types = Object.keys(LITERALS);
  const row = fc.tuple(...Object.values(LITERALS).map(orNull));
  const isRepaired = fc.array(fc.boolean(), { minLength: types.length, maxLength: types.length });
  const fileOf = (rows: string[][]) =>
    duck.write(
      `VALUES ${rows.map((cells) => `(${cells.map((cell, column) => `${cell}::${types[column]}`)})`)}`,
    );
  const property = fc.asyncProperty(
    fc.array(fc.tuple(row, row, isRepaired), { minLength: 1, maxLength: 6 }),
    fc.array(fc.nat(), { minLength: 1, maxLength: 24 }),
    async (cases, picks) => {
      const before = cases.map(([old]) => old);
      const after = cases.map(([old, other, isRepaired]) =>
        old.map((cell, column) => (isRepaired[column] && other[column] !== 'NULL' ? other[column] : cell)),
      );
      const rows = picks.map((pick) => pick % cases.length);
      const [header, ...cells] = (await read(await fileOf(after))).cells;
      const repairs = cells.flatMap((texts, row) =>
        texts.map((text, column) => [header[column], row, text] as const),
      );
      const back = await rewritten(await fileOf(before), { format, repairs, rows });
      const expected = await fileOf(rows.map((row) => after[row]));
      expect(await duck.query(back, SCHEMA)).toEqual(await duck.query(expected, SCHEMA));
      expect(await duck.rows(back)).toEqual(await duck.rows(expected));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each(['pandas', 'rare', 'int96', 'kinds'])(
  'every cell of %s.parquet can be typed in as it is read',
  async (name) => {
    const file = sample(`${name}.parquet`);
    const [header, ...rows] = (await read(file)).cells;
    // In a file of just the other row, the value is new.
    for (const [from, to] of [
      [0, 1],
      [1, 0],
    ]) {
      const repairs = header
        .map((column, place) => [column, 0, rows[from][place]] as const)
        .filter(([, , text]) => text !== '');
      const back = await rewritten(await rewritten(file, { format, rows: [to] }), { format, repairs });
      expect((await read(back)).cells[1]).toEqual(rows[from].map((text, place) => text || rows[to][place]));
    }
  },
);

test.each([
  ['kinds', 'int64', '9223372036854775808'],
  ['kinds', 'int64', '1.5'],
  ['kinds', 'int64', '007'],
  ['kinds', 'int64', '1e999999999'],
  ['kinds', 'uint64', '-1'],
  ['rare', 'small', '128'],
  ['kinds', 'float', '16777217'],
  ['kinds', 'double', '9007199254740993'],
  ['kinds', 'double', '1e400'],
  ['kinds', 'double', ' 1'],
  ['rare', 'half', '2049'],
  ['kinds', 'decimal', '1.005'],
  ['duckdb', 'small', '100'],
  ['kinds', 'date', '2025-02-29'],
  ['kinds', 'date', '03/04/2025'],
  ['kinds', 'time', '25:00'],
  ['kinds', 'local', '2025-03-30T02:30:00Z'],
  ['kinds', 'local', '2025-03-30T02:30:00.1234567'],
  ['kinds', 'utc', '2025-03-30T02:30:00'],
  ['kinds', 'utc', '2263-01-01T00:00:00Z'],
  ['kinds', 'truth', 'yes'],
  ['kinds', 'list', '[1.005]'],
  ['kinds', 'list', '[1'],
  ['kinds', 'record', '{"other":1}'],
  ['rare', 'pair', 'abc'],
  ['rare', 'nothing', 'x'],
  ['pandas', 'M', '2025-13'],
  ['pandas', 'B', '2025-03-30'],
  ['pandas', 'h', '2025-03-30T02:30:00'],
  ['duckdb', 'json', '{'],
  ['polars', 'enum', 'é'],
])('in %s.parquet, %s cannot hold %j: it is refused, or the column is text', async (name, column, value) => {
  const changes = { format, repairs: [[column, 0, value]] } as const;
  const file = sample(`${name}.parquet`);
  const { cells } = await read(file);
  const place = cells[0].indexOf(column);
  await expect(rewritten(file, changes)).rejects.toMatchObject({
    message: expect.stringContaining(`Row 1 has ${JSON.stringify(value)} under "${column}"`),
    misfits: { count: 1, cells: [{ row: 0, column: place, value }] },
  });
  const back = await rewritten(file, { ...changes, misfitsAsText: true });
  expect(await duck.types(back)).toEqual((await duck.types(file)).with(place, 'VARCHAR'));
  expect((await read(back)).cells).toEqual(cells.with(1, cells[1].with(place, value)));
});

test('a repair may be spelt in any way that gives just one value', async () => {
  const repairs = [
    ['int64', 0, '7.0'],
    ['decimal', 0, '1.5'],
    ['utc', 0, '2025-03-30 02:30+01:00'],
    ['truth', 0, 'FALSE'],
    ['record', 0, '{ "tags": [] }'],
  ] as const;
  const [header, row] = (await read(await rewritten(sample('kinds.parquet'), { format, repairs }))).cells;
  expect(repairs.map(([name]) => row[header.indexOf(name)])).toEqual([
    '7',
    '1.50',
    '2025-03-30T01:30:00Z',
    'false',
    '{"on":null,"tags":[]}',
  ]);
});

test('a cleared cell is a null, but in text that had none', async () => {
  const file = await duck.write(
    `FROM (VALUES (1, 'a', 'a'), (2, 'b', ''), (3, 'c', NULL)) t(n, whole, gappy)`,
  );
  const repairs = ['n', 'whole', 'gappy'].map((name) => [name, 0, ''] as const);
  expect(await duck.rows(await rewritten(file, { format, repairs }))).toEqual([
    [null, '', null],
    ['2', 'b', ''],
    ['3', 'c', null],
  ]);
});

test('a hidden column is named nowhere in the file, and the others keep what Arrow says of them', async () => {
  const file = sample('pandas.parquet');
  const back = await rewritten(file, { format, hidden: 'secret' });
  const arrow = Buffer.from(metadataOf(back).find(({ key }) => key === 'ARROW:schema').value, 'base64');
  expect(back.toString('latin1') + arrow.toString('latin1')).not.toMatch(/secret|private/);
  expect(tableFromIPC(new Uint8Array(arrow)).names).toHaveLength(12);
  expect((await read(back)).cells).toEqual((await read(file)).cells.map((row) => row.slice(0, -1)));
});

test('ranked categories keep their order, used or not, and a new one comes last', async () => {
  const back = await rewritten(sample('pandas.parquet'), {
    format,
    repairs: [
      ['size', 0, 'huge'],
      ['size', 2, 'middle'],
    ],
  });
  expect(new ParquetFile(back).dictionary(11).map((bytes) => Buffer.from(bytes).toString())).toEqual([
    'low',
    'middle',
    'high',
    'huge',
  ]);
});

test('categories are written with a dictionary, without which Polars cannot read them', async () => {
  const back = await rewritten(sample('polars.parquet'), { format, repairs: [['enum', 0, 'é;1']] });
  expect(
    await duck.query(
      back,
      "SELECT count(*) FILTER (encodings LIKE '%DICTIONARY%') FROM parquet_metadata(FILE)",
    ),
  ).toEqual([['4']]);
});

test('a table that version 0.1 read takes its repairs in the ticks that it shows', async () => {
  const back = await rewritten(sample('pandas.parquet'), {
    format,
    isFirstEdition: true,
    repairs: [['M', 0, '660']],
  });
  expect((await read(back)).cells[1][2]).toBe('2025-01');
});

test('a CSV’s columns are typed where that loses nothing', async () => {
  const csv = `n,price,ratio,ok,day,at,utc,clock,code,id,mixed,name
-3,1.50,0.25,True,2025-03-30,2025-03-30 02:30:00,2025-03-30T02:30:00Z,16:30,00417,9123456789012344,1.50,Acme
,2.25,3,False,,,,,00418,1,1.5,
`;
  const file = await rewritten(csv, { format });
  expect((await duck.types(file)).join()).toBe(
    'BIGINT,DECIMAL(18,2),DOUBLE,BOOLEAN,DATE,TIMESTAMP,TIMESTAMP WITH TIME ZONE,TIME,VARCHAR,VARCHAR,VARCHAR,VARCHAR',
  );
  expect(
    await duck.query(
      file,
      'SELECT sum(price)::VARCHAR, count(n), count(name), min(day), max(code) FROM FILE WHERE ok OR n IS NULL',
    ),
  ).toEqual([['3.75', '1', '2', '2025-03-30', '00418']]);
});

test('JSON’s kinds and nulls carry over, with a wider type for a number that needs one', async () => {
  const lines = `{"n":1,"big":12345678901234567890,"x":1.5,"s":"7","tags":["a"],"huge":1e999}
{"n":2,"big":1,"x":2,"s":"","tags":null}
{"n":3,"s":null}`;
  const file = await rewritten(lines, { format, repairs: [['n', 0, '1.5']] });
  expect((await duck.types(file)).join()).toBe('DECIMAL(18,1),DECIMAL(38,0),DOUBLE,VARCHAR,JSON,VARCHAR');
  expect(await duck.rows(file)).toEqual([
    ['1.5', '12345678901234567890', '1.5', '7', '["a"]', '1e999'],
    ['2.0', '1', '2.0', '', null, null],
    ['3.0', null, null, null, null, null],
  ]);
  await expect(rewritten(lines, { format, repairs: [['n', 0, 'one']] })).rejects.toThrow(
    'holds whole numbers',
  );
});

test('the bounds of a row group let no row be skipped', async () => {
  const file = await rewritten('n,name,sign\n-5,é,\uFFFD\n3,b,😀\n12,a,a\n', { format });
  expect(
    await duck.query(file, 'SELECT stats_min_value, stats_max_value FROM parquet_metadata(FILE)'),
  ).toEqual([
    ['-5', '12'],
    ['a', 'é'],
    // In the order of their bytes. By UTF-16 units, U+FFFD would be the greatest.
    ['a', '😀'],
  ]);
});

test('a required column stays so, and cannot be cleared', async () => {
  const file = new Uint8Array(
    parquetWriteBuffer({ columnData: [{ name: 'n', data: [1, 2], type: 'INT32', nullable: false }] }),
  );
  expect(await duck.query(await rewritten(file, { format, rows: [] }), SCHEMA)).toEqual(
    await duck.query(file, SCHEMA),
  );
  await expect(rewritten(file, { format, repairs: [['n', 1, '']] })).rejects.toThrow('and no nulls');
});
