import { spawnSync } from 'node:child_process';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { readTable, writeTable } from '@emend/formats';
import { tableFromRows } from '@emend/table';
import { expect, inject, test } from 'vitest';
import { clean } from './clean';
import { convert } from './convert';
import { dedupe } from './dedupe';
import { emend, sample, scratch } from './testing/command';

const fileOf = async (table, format) => buffer(await writeTable(table, { format }));
const readBack = (path: string) => readTable(createReadStream(path));

test('exact CSV goes to standard output, and notes to standard error', async () => {
  const at = scratch({ 'in.csv': '\uFEFFStock\r\nid;name\r\n007;=1,5\r\n8;a;b\r\n9;c\r\n' });
  expect(await emend('convert', at('in.csv'))).toEqual({
    code: 0,
    stdout: 'id,name\n007,"=1,5"\n8,a,b\n9,c\n',
    stderr: expect.stringMatching(/Passed over line 1.*Set aside line 4/s),
  });
});

test.each([
  ['out.TSV', undefined, { format: 'csv', separator: '\t' }],
  ['out.xlsx', undefined, { format: 'xlsx' }],
  ['out.json', 'jsonl', { format: 'jsonl' }],
  ['out.txt', undefined, { format: 'csv', separator: ',' }],
])('%s is written in the format of its name, or of --to %s', async (name, to, settings) => {
  const at = scratch();
  await convert(at('dirty.csv'), { out: at(name), to });
  expect(await readBack(at(name))).toMatchObject({ table: sample.dirty, settings });
});

test.each([
  ['twins.csv', { out: 'out.parquet' }, 'file', 'Columns 1 and 2 have the same name'],
  ['twins.csv', { out: 'out.xls' }, 'usage', 'choose a format with --to'],
  ['twins.csv', { out: 'out.csv', sheet: 'March' }, 'usage', 'read as csv, to which --sheet does not apply'],
  ['twins.csv', { out: 'out.csv', from: 'xlsx' }, 'file', 'not a workbook. (See --from.)'],
  [
    'twins.csv',
    { out: 'out.csv', markChanges: true },
    'usage',
    'csv, to which --mark-changes does not apply',
  ],
  ['lists.tsv', { out: 'out.csv', quoting: 'none' }, 'file', 'Choose double quotes. (See --out-quoting.)'],
  ['book.xlsx', { out: 'out.csv', sheet: 'March' }, 'file', 'It has "Table". (See --sheet.)'],
])('%s with %j is refused, and nothing is written', async (name, flags, kind, message) => {
  const at = scratch({
    'lists.tsv': 'a\tb\n1,2\t3\n',
    'twins.csv': 'a,a\n1,2\n',
    'book.xlsx': await fileOf(tableFromRows(['a'], [['1']]), 'xlsx'),
  });
  await expect(convert(at(name), { ...flags, out: at(flags.out) })).rejects.toMatchObject({
    kind,
    message: expect.stringContaining(message),
  });
  expect(existsSync(at(flags.out))).toBe(false);
});

test('clean and dedupe give the same result in other formats', async () => {
  const at = scratch({
    'dirty.parquet': await fileOf(sample.dirty, 'parquet'),
    'shops.jsonl':
      '{"shop":"Amber Otter","town":"Hull"}\n{"shop":"Misty Heron","town":"York"}\n{"shop":"Amber Otter","town":"Hull"}\n',
  });
  const flags = { labels: 0, seed: 1, threads: 1, minConfidence: 0, method: 'joint' } as const;
  await clean(at('dirty.csv'), { ...flags, out: at('out.csv') });
  await clean(at('dirty.parquet'), { ...flags, out: at('out.xlsx') });
  expect(await readBack(at('out.xlsx'))).toMatchObject({
    table: (await readBack(at('out.csv'))).table,
    settings: { format: 'xlsx' },
  });
  await dedupe(at('shops.jsonl'), { ...flags, out: at('pairs.jsonl') });
  expect(readFileSync(at('pairs.jsonl'), 'utf8')).toBe('{"id1":"1","id2":"3"}\n');
});

test.each([
  ['id\tpart\n1\t3" bolt\n', '--to tsv --quoting none', 'id\tpart\n1\t3" bolt\n'],
  ['id\tpart\n1\t"A" bolt\n', '--quoting none --out-quoting double', 'id,part\n1,"""A"" bolt"\n'],
  ['1;Acme\n2;Bolt\n', '--header-line 0', '1,Acme\n2,Bolt\n'],
  [gzipSync('{"a": 1.50, "b": null}\n'), '--to jsonl', '{"a": 1.50, "b": null}\n'],
])('standard input %# is converted', (input, flags, stdout) => {
  const args = [inject('bundle'), 'convert', '-', ...flags.split(' ')];
  expect(spawnSync(process.execPath, args, { input, encoding: 'utf8' })).toMatchObject({ status: 0, stdout });
});

test('a repair that does not fit its Parquet column is refused, or written with the column as text', async () => {
  const at = scratch({
    'in.csv': 'town,weight\nHull,1.5\nYork,2.5\nBath,3.5\n',
    'labels.csv': 'row,weight\n2,unknown\n',
  });
  await convert(at('in.csv'), { out: at('in.parquet') });
  const flags = {
    seed: 1,
    threads: 1,
    minConfidence: 1,
    method: 'joint',
    labelFile: at('labels.csv'),
  } as const;
  const out = at('out.parquet');
  await expect(clean(at('in.parquet'), { ...flags, out })).rejects.toThrow(
    /Row 2 has "unknown".*--misfits-as-text/,
  );
  await clean(at('in.parquet'), { ...flags, out, misfitsAsText: true });
  expect((await readBack(out)).table.columns[1].values).toEqual(['1.5', 'unknown', '3.5']);
});
