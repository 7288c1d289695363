import { parquetMetadata } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { expect, test } from 'vitest';
import { FileError } from '../index';
import { raw, read, sample } from '../testing/files';

const byColumn = ([header, ...rows]) =>
  Object.fromEntries(header.map((name, column) => [name, rows.map((row) => row[column])]));
const LOCAL = ['2025-03-30T02:30:00.123456', '1969-12-31T23:59:59.5', ''];

test('every kind of value from pyarrow keeps all its digits', async () => {
  const { cells, notes } = await read(sample('kinds.parquet'));
  expect(byColumn(cells)).toEqual({
    text: [' 007', '', ''],
    int64: ['9223372036854775807', '-9007199254740993', ''],
    uint64: ['18446744073709551615', '0', ''],
    float: ['0.1', 'NaN', ''],
    double: ['0.30000000000000004', '1e+300', ''],
    decimal: ['1234567890123456789012.10', '-0.05', ''],
    date: ['2025-03-30', '0001-01-01', ''],
    time: ['16:30:00', '00:00:00.000005', ''],
    local: LOCAL,
    utc: ['1970-01-01T00:00:01.000000001Z', '1970-01-01T00:00:00Z', ''],
    truth: ['true', 'false', ''],
    bytes: ['\\xff00', 'ok', ''],
    list: ['[1.10,null]', '[]', ''],
    record: ['{"on":"2025-01-02","tags":["7"]}', '{"on":null,"tags":[]}', ''],
    map: ['{"a":1152921504606846976}', '{}', ''],
  });
  expect(notes).toEqual([
    'Read null as blank in columns 1–15.',
    'Read the lists and records in columns 13–15 as JSON text.',
  ]);
});

test('so do DuckDB’s, and the oldest timestamps', async () => {
  expect((await read(sample('duckdb.parquet'))).cells[1]).toEqual([
    '1.10',
    '-12345678901234.5',
    '2025-03-30T01:30:00Z',
    '00000000-0000-4000-8000-00000000002a',
    '{"n":1.10}',
    'b',
  ]);
  expect(byColumn((await read(sample('int96.parquet'))).cells)).toEqual({ local: LOCAL });
});

test('periods and durations are read as such, and not as their counts', async () => {
  const {
    size: _,
    secret: __,
    ...columns
  } = byColumn((await read(sample('pandas.parquet'))).cells.slice(0, 3));
  expect(columns).toEqual({
    Y: ['2025', '1969'],
    'Q-MAR': ['2025Q4', '1970Q3'],
    M: ['2025-03', '1969-12'],
    W: ['2025-03-24/2025-03-30', '1969-12-29/1970-01-04'],
    'W-WED': ['2025-03-27/2025-04-02', '1969-12-25/1969-12-31'],
    B: ['2025-03-28', '1969-12-30'],
    D: ['2025-03-28', '1969-12-30'],
    h: ['2025-03-28T16:00:00', '1969-12-30T00:00:00'],
    '15min': ['2025-03-28T16:30:00', '1969-12-30T00:00:00'],
    ms: ['2025-03-28T16:30:05', '1969-12-30T00:00:00'],
    wait: ['36:00:00', '-00:00:01.5'],
  });
  expect(byColumn((await read(sample('rare.parquet'))).cells)).toMatchObject({
    laps: ['["00:01:30",null]', '[]'],
    prices: ['{"2025-03-30":1.10,"2025-01-02":null}', ''],
  });
  expect(byColumn((await read(sample('intervals.parquet'))).cells)).toEqual({
    span: ['36:00:00', 'P1M2DT3.5S'],
    midnight: ['24:00:00', '24:00:00'],
  });
});

test('what version 0.1 imported is read as it was then', async () => {
  const firstRow = async (name) => (await read(sample(name), { isFirstEdition: true })).cells[1];
  expect((await firstRow('rare.parquet')).slice(6, 8)).toEqual(['[90,null]', '{"20090":null,"20177":1.10}']);
  expect((await firstRow('pandas.parquet'))[2]).toBe('662');
  expect((await firstRow('intervals.parquet'))[1]).toBe('1970-01-02T00:00:00');
});

test.each(['none', 'gzip', 'brotli', 'zstd', 'lz4'])('compression: %s', async (codec) => {
  const { cells } = await read(sample(`${codec}.parquet`));
  expect(cells.flat()).toEqual(['n', ...Array.from({ length: 40 }, (_, row) => `row ${row}`)]);
});

/** A sample whose footer tells another story about its only column. */
function declaring(change: object, ofFile: object = {}, ofGroup: object = {}) {
  const file = sample('gzip.parquet');
  const metadata = parquetMetadata(new Uint8Array(file).buffer);
  Object.assign(metadata.row_groups[0].columns[0].meta_data, change);
  Object.assign(metadata.row_groups[0], ofGroup);
  const footer = new ByteWriter();
  writeMetadata(footer, { ...metadata, ...ofFile });
  return Buffer.concat([file.subarray(0, -metadata.metadata_length - 8), footer.getBytes(), raw('PAR1')]);
}

test('a footer that is only written afresh is read', async () => {
  expect((await read(declaring({}))).table.rowCount).toBe(40);
});

test('the row groups count the rows, where the file says that it has none', async () => {
  expect((await read(declaring({}, { num_rows: 0n }))).table.rowCount).toBe(40);
});

test.each([
  ['rows that no group has', declaring({}, { num_rows: 41n }), 'damaged'],
  ['too many rows', declaring({}, {}, { num_rows: 10_000_001n }), 'over the limit of 10,000,000 rows'],
  ['too much to unpack', declaring({ total_uncompressed_size: 2n ** 34n }), 'over the limit of 8 GB'],
  ['too many values', declaring({ num_values: 2n ** 31n }), '20,000,000 values'],
  ['a page larger than declared', declaring({ total_uncompressed_size: 10n }), 'damaged'],
  ['an unknown codec', declaring({ codec: 'LZO' }), 'codec: LZO'],
  ['a repeated name', sample('repeated.parquet'), 'Columns 1 and 2 have the same name'],
  ['no end', sample('kinds.parquet').subarray(0, 900), 'cut off'],
  ['a hole', sample('kinds.parquet').fill(0xff, 20, 900), 'damaged'],
  ['encryption', raw('PARE\x01\x02PARE'), 'encrypted'],
])('a file with %s is refused, even for a preview', async (_, file, message) => {
  const error = await read(file, { name: 'a.parquet', maxRows: 50 }).catch((error) => error);
  expect(error).toBeInstanceOf(FileError);
  expect(error.message).toContain(message);
});
