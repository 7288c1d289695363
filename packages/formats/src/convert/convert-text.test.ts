import { buffer } from 'node:stream/consumers';
import { TableBuilder } from '@emend/table';
import fc from 'fast-check';
import { parquetMetadata } from 'hyparquet';
import { expect, test } from 'vitest';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { readRows } from '../read-csv';
import { cellsOf, inChunks, raw, read, written } from '../testing/files';
import { convertText } from './convert-text';

const refusal = (error) => {
  if (error instanceof FileError) return { message: error.message, setting: error.setting };
  throw error;
};

async function described(file: Buffer, format) {
  if (format !== 'parquet') return file.toString();
  const { schema, row_groups } = parquetMetadata(new Uint8Array(file).buffer);
  const { cells, sourceColumns } = await read(file);
  const statistics =
    row_groups.length === 1 && row_groups[0].columns.map(({ meta_data }) => meta_data.statistics);
  return { schema, cells: JSON.stringify(cells), sourceColumns, statistics };
}

/** Gives the outcome, having checked that it is the same by way of a table. */
async function convertedBothWays(file: Buffer | string, format, settings = {}) {
  const open = () => inChunks(file);
  const slow = async () => {
    const reading = await read(file, { settings });
    const original = { name: '', open, reading, mayKeepRest: true };
    const bytes = await written(reading.table, { format, original, setAside: reading.setAside });
    return { notes: reading.notes, file: await described(bytes, format) };
  };
  const quick = async () => {
    const { notes, write } = await convertText(open, { settings }, { format });
    return { notes, file: await described(await buffer(await write()), format) };
  };
  const outcome = await quick().catch(refusal);
  expect(outcome).toEqual(await slow().catch(refusal));
  return outcome;
}

/** A `TableBuilder` takes no lines as bytes. */
async function parsedAlone(file: Buffer, settings) {
  const { store, header, ...reading } = await readRows(
    inChunks(file),
    { settings },
    (names) => new TableBuilder(names),
  );
  return { ...reading, cells: cellsOf(store.build()).map((row) => row.slice(0, header.length)) };
}

/** Takes up the start of a file, which always goes through the parser. */
const top = (separator = ',', header = 'a,b,c') =>
  `${header}\n${`1,${'x'.repeat(90_000)},2\n`.repeat(3)}`.replaceAll(',', separator);

test('any lines give the same file, notes or refusal as a table does, and that the same as the parser alone', async () => {
  const bare = fc.string({ unit: fc.constantFrom(...'ab1 é\uFEFF\uFFFD😀\0\t|\v-'), maxLength: 9 });
  const any = fc.string({ unit: fc.constantFrom(...'a ",;\t\n\r'), maxLength: 4 });
  const cell = fc.oneof(
    { arbitrary: bare, weight: 30 },
    { arbitrary: any.map((text) => `"${text.replaceAll('"', '""')}"`), weight: 10 },
    { arbitrary: any, weight: 1 },
  );
  const fields = fc.oneof(
    { arbitrary: fc.tuple(cell, cell, cell), weight: 8 },
    { arbitrary: fc.array(cell, { maxLength: 4 }), weight: 1 },
  );
  const lines = fc.array(fc.tuple(fields, fc.constantFrom('\n', '\n', '\r\n', '\r\r\n', ' \n')), {
    maxLength: 30,
    size: 'max',
  });
  const how = fc.record({
    separator: fc.constantFrom(',', ';', '\t'),
    header: fc.constantFrom('a,b,c', 'a,b,c', 'a,b,c,', 'a,b,'),
    headerLine: fc.constantFrom(1, 1, 0),
    encoding: fc.constantFrom('utf-8', 'utf-8', 'utf-16le'),
    format: fc.constantFrom('csv', 'tsv'),
  });
  const property = fc.asyncProperty(lines, how, async (rows, { header, format, ...settings }) => {
    const text = rows.map(([cells, end]) => cells.join(settings.separator) + end).join('');
    const file = Buffer.from(top(settings.separator, header) + text, settings.encoding as BufferEncoding);
    await convertedBothWays(file, format, settings);
    const readBoth = [read(file, { settings }), parsedAlone(file, settings)];
    const [quick, slow] = await Promise.all(
      readBoth.map((reading) =>
        reading.then(({ cells, notes, setAside }) => ({ cells: cells.slice(3), notes, setAside }), refusal),
      ),
    );
    expect(quick).toEqual(slow);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('in one column too, any lines give the same table as the parser alone', async () => {
  const line = fc.string({ unit: fc.constantFrom(...'aab é,"\r\t\u00A0\u3000'), maxLength: 3 });
  const settings = { separator: ',', headerLine: 1, quoting: 'double' } as const;
  const outcome = (reading) =>
    reading.then(({ cells, notes, setAside }) => ({ cells: cells.slice(4), notes, setAside }), refusal);
  const property = fc.asyncProperty(fc.array(line, { maxLength: 12 }), async (lines) => {
    const file = Buffer.from(`${top('', 'a')}${lines.join('\n')}\n`);
    expect(await outcome(read(file, { settings }))).toEqual(await outcome(parsedAlone(file, settings)));
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

const PLAIN = '1,é,"x ""y"""\r\n'.repeat(20_000);

test.each([
  [
    'a bad byte',
    Buffer.concat([Buffer.from(PLAIN), raw('1,\xFF,2\n'), Buffer.from(PLAIN)]),
    'Line 20005 has bytes',
  ],
  ['an open quote', Buffer.from(`${PLAIN}1,"x,2\n3,4,5\n`), 'line 20005 and is never closed'],
  ['too many rows', Buffer.from('1,2,3\n'.repeat(LIMITS.rows)), 'Line 10000002 is past the limit'],
  [
    'a long cell',
    Buffer.from(`${PLAIN}1,2,${'x'.repeat(LIMITS.cellLength + 1)}\n`),
    'column 3 of line 20005',
  ],
])('%s far down is refused by its line', async (_, rest, message) => {
  const open = () => inChunks(Buffer.concat([Buffer.from(top()), rest]));
  await expect(convertText(open, {}, { format: 'csv' })).rejects.toThrow(message);
});

test.each([
  'a\n1\n\n \nx;y\n',
  'a,b\n',
  'a,b,,\n1,2,,\n"","",,\n',
  'a,a\n1,2\n',
  'a,b\n1,2,3\n4,5\n6,7\n',
  '\n',
])('%j is the same either way', async (file) => {
  for (const format of ['csv', 'parquet']) await convertedBothWays(file, format);
});

test('columns of any type give the same Parquet as a table does', async () => {
  const moment = fc.date({ min: new Date('1000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
  const iso = (spell: (text: string) => string) => moment.map((date) => spell(date.toISOString()));
  const whole = fc.integer({ min: 1 - 1e15, max: 1e15 - 1 });
  const kinds = [
    whole.map(String),
    fc.integer({ min: -3, max: 3 }).map(String),
    fc.integer().map((cents) => (cents / 100).toFixed(2)),
    fc.integer().map((part) => String(part / 7)),
    fc.constantFrom('True', 'False'),
    fc.constantFrom('true', 'false'),
    fc.constantFrom('', 'é', 'a', 'ab', 'abcd', 'abcde', '007'),
    iso((text) => text.slice(0, 10)),
    iso((text) => text.slice(11, 16)),
    iso((text) => text.slice(11, 23)),
    iso((text) => text),
    iso((text) => `${text.slice(0, 16)}Z`),
    iso((text) => text.slice(0, 19).replace('T', ' ')),
    iso((text) => `${text.slice(0, 23)}001`),
  ];
  const rows = fc.array(fc.tuple(...kinds.map((kind) => fc.option(kind, { nil: '' }))), { minLength: 1 });
  const property = fc.asyncProperty(rows, fc.constantFrom(1, 3), async (some, copies) => {
    const lines = some.map((row) => `${row}\n`).join('');
    const file = `${kinds.map((_, column) => `amount ${column}`)}\n${lines.repeat(copies)}`;
    expect(await convertedBothWays(file, 'parquet', { headerLine: 1 })).toHaveProperty('file');
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a type is that of the whole column, over all batches', async () => {
  const [width, count] = [250, 2100];
  const rest = ','.repeat(width - 3);
  const rows = Array.from({ length: count }, (_, row) =>
    row < count - 1 ? `${row}.50,,${row % 7}.25${rest}\n` : `n/a,2025-03-30,1.25${rest}\n`,
  );
  const header = Array.from({ length: width }, (_, column) => `c${column}`);
  const { file } = await convertedBothWays(`${header}\n${rows.join('')}`, 'parquet');
  expect(file.sourceColumns.slice(0, 3).map(({ type }) => type)).toEqual(['text', 'date', 'decimal']);
});
