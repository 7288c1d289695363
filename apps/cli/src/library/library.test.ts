import { createReadStream, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTable } from '@emend/formats';
import { rowAt, type Table } from '@emend/table';
import { expect, inject, test, vi } from 'vitest';
import { emend, node, sample, scratch } from '../testing/command';
import { readLibraryExample } from '../testing/library-example';
import { cleanRows } from './library';

const recordsOf = (table: Table) =>
  Array.from({ length: table.rowCount }, (_, row) =>
    Object.freeze(
      Object.fromEntries(rowAt(table, row).map((value, column) => [table.header[column], value])),
    ),
  );
const [dirty, truth] = [recordsOf(sample.dirty), recordsOf(sample.clean)];
const askTruth = (_, row: number) => ({ corrections: truth[row] });
const few = [
  { a: '1', b: 'x' },
  { a: '2', b: 'y' },
  { a: '3', b: 'z' },
];

test('the manual’s example prints what the manual says, from the built package', async () => {
  const { code, output } = readLibraryExample();
  const file = join(inject('bundle'), '../example.js');
  writeFileSync(file, code);
  expect(await node([file])).toEqual({ code: 0, stdout: output, stderr: '' });
});

test('finds what emend clean finds', async () => {
  const at = scratch();
  const files = ['--truth', at('clean.csv'), '--out', at('out.csv'), '--report', at('report.json')];
  await emend('clean', at('dirty.csv'), ...files, '--labels', '6', '--seed', '3');
  const report = JSON.parse(readFileSync(at('report.json'), 'utf8'));
  const named = (found) => ({ ...found, column: sample.dirty.header[found.column] });

  const result = await cleanRows(dirty, { ask: askTruth, maxLabels: 6, seed: 3 });
  expect(Object.entries(result.columns)).toEqual(
    report.columns.map(({ name, type, style }) => [name, { type, style }]),
  );
  expect(result.repairs.length).toBeGreaterThan(6);
  expect(result).toMatchObject({
    repairs: report.repairs.map(named),
    suggestions: report.suggestions.map(named),
    flags: report.flags.map(named),
    labels: report.labelledRows.map((row) => ({ row })),
  });
  const written = await readTable(createReadStream(at('out.csv')));
  expect(result.rows).toEqual(recordsOf(written.table));
});

test('minConfidence and a column’s mode decide what is applied', async () => {
  const options = { ask: askTruth, maxLabels: 4, minConfidence: 0 };
  const { labels, repairs, suggestions } = await cleanRows(dirty, options);
  const isLabelled = ({ row }) => labels.some((label) => label.row === row);
  const { row, column, before } = repairs.find((repair) => repair.confidence < 1 && !isLabelled(repair));
  expect(suggestions).toEqual([]);

  const strict = await cleanRows(dirty, { labels, minConfidence: 1 });
  expect(strict.suggestions).toEqual(repairs.filter(({ confidence }) => confidence < 1));
  const alone = await cleanRows(dirty, {
    labels,
    minConfidence: 0,
    columns: { [column]: { mode: 'leave-alone' } },
  });
  expect([strict.rows[row][column], alone.rows[row][column]]).toEqual([before, before]);
});

test('a result’s labels repeat the run, or carry it on', async () => {
  const whole = await cleanRows(dirty, { ask: askTruth, maxLabels: 4 });
  expect(await cleanRows(dirty, { labels: JSON.parse(JSON.stringify(whole.labels)) })).toEqual(whole);

  const ask = vi.fn(askTruth);
  expect(await cleanRows(dirty, { labels: whole.labels.slice(0, 3), ask, maxLabels: 4 })).toEqual(whole);
  const { row } = whole.labels[3];
  expect(ask.mock.calls).toEqual([[dirty[row], row]]);
});

test('a skipped row is not labelled, and a stop cleans with the labels so far', async () => {
  const replies = ['skip', { wrong: ['a'], unsure: ['b'] }, 'stop'];
  const ask = vi.fn(async () => replies.shift());
  const { labels, flags } = await cleanRows(few, { ask });
  const [, row] = ask.mock.calls[1];
  expect(labels).toEqual([{ row, corrections: {}, wrong: ['a'], unsure: ['b'] }]);
  expect(flags).toContainEqual(expect.objectContaining({ row, column: 'a' }));
});

test('any name is a column, in any order, and any text comes back as it was', async () => {
  const rows = JSON.parse('[{"__proto__":"a","":"\\u0000","7":"\\ud800"},{"7":" ","":"=1","__proto__":"b"}]');
  const labels = JSON.parse('[{"row":0},{"row":1,"corrections":{"__proto__":"c"}}]');
  const result = await cleanRows(rows, { labels });
  expect(result.rows.map(Object.entries)).toEqual([
    [
      ['7', '\ud800'],
      ['__proto__', 'a'],
      ['', '\0'],
    ],
    [
      ['7', ' '],
      ['__proto__', 'c'],
      ['', '=1'],
    ],
  ]);
});

test('no rows give no rows', async () => {
  const ask = vi.fn();
  expect(await cleanRows([], { ask, columns: { a: { type: 'date' } } })).toEqual({
    rows: [],
    repairs: [],
    suggestions: [],
    flags: [],
    labels: [],
    doubts: [],
    columns: {},
    unjudged: [],
  });
  expect(ask).not.toHaveBeenCalled();
});

test('rejects with the reason of an abort, and with the error of ask', async () => {
  const [reason, controller] = [new Error('Enough'), new AbortController()];
  const ask = vi.fn(() => {
    controller.abort(reason);
    return {};
  });
  await expect(cleanRows(few, { ask, signal: controller.signal })).rejects.toBe(reason);
  expect(ask).toHaveBeenCalledOnce();
  await expect(cleanRows(few, { ask: () => Promise.reject(reason) })).rejects.toBe(reason);
});

const label = (said: object) => ({ labels: [{ row: 0, ...said }] });
const wide = Object.fromEntries(Array.from({ length: 501 }, (_, column) => [column, '']));

test.each([
  ['TypeError: rows must be an array, not string', 'orders.csv', {}],
  ['TypeError: rows[0] must be an object with a string for each column, not array', [['a']], {}],
  ['TypeError: rows[3] must be an object', [...few, null], {}],
  ['TypeError: rows[0] has no columns', [{}], {}],
  ['TypeError: rows[1]["a"] must be a string, not number', [{ a: '1' }, { a: 2 }], {}],
  ['TypeError: rows[3]["b"] must be a string, not undefined', [...few, { a: '4' }], {}],
  ['TypeError: rows[3] has the column "c", which rows[0] lacks', [...few, { ...few[0], c: '' }], {}],
  ['RangeError: rows[0]["a"] is over the limit of 100,000 characters', [{ a: 'x'.repeat(100_001) }], {}],
  ['RangeError: The table is over the limit of 500 columns', [wide], {}],
  ['TypeError: options: Unrecognized key: "lables"', few, { lables: [] }],
  ['TypeError: options.ask:', few, { ask: 'me' }],
  ['RangeError: options.minConfidence:', few, { minConfidence: 90 }],
  ['RangeError: options.columns["c"] is a column that the rows lack', few, { columns: { c: {} } }],
  ['TypeError: options.columns["a"].type: Invalid option', few, { columns: { a: { type: 'colour' } } }],
  ['TypeError: options.columns["a"]: Unrecognized key: "mood"', few, { columns: { a: { mood: '' } } }],
  [
    'RangeError: options.columns["a"].style: “soon” is not a way',
    few,
    { columns: { a: { type: 'date', style: 'soon' } } },
  ],
  ['RangeError: options.threads:', few, { threads: 0 }],
  ['TypeError: options.labels[0]: Unrecognized key: "correction"', few, label({ correction: { a: '' } })],
  ['TypeError: options.labels[0].corrections:', few, label({ corrections: new Map([['a', '']]) })],
  [
    'TypeError: options.labels[0].corrections["a"] must be a string',
    few,
    label({ corrections: { a: null } }),
  ],
  ['RangeError: options.labels[0] labels rows[3], which does not exist', few, label({ row: 3 })],
  ['RangeError: options.labels[1] labels rows[0] a second time', few, { labels: [{ row: 0 }, { row: 0 }] }],
  ['RangeError: options.labels[0] names the column "c", which the rows lack', few, label({ wrong: ['c'] })],
  ['RangeError: options.labels[0] names the column "a" twice', few, label({ wrong: ['a'], unsure: ['a'] })],
  ["TypeError: ask(rows[0]) must give an object, 'skip' or 'stop'", [few[0]], { ask() {} }],
  ['TypeError: ask(rows[0]): Unrecognized keys: "a", "b"', [few[0]], { ask: (values) => values }],
])('%s', async (message, rows, options) => {
  expect(await cleanRows(rows, options).catch(String)).toContain(message);
});
