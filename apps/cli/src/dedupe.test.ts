import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readInput } from './inputs';
import { readIds, readTruePairs } from './row-ids';
import { emend, scratch } from './testing/command';

const SHOPS = `Ref,Shop,Street,Phone
"a,1",Amber Otter Bakery,12 Quay Road,555 0101
=b,Misty Heron Books,3 Mill Lane,555 0177
c,Amber Oter Bakery,12 Quay Rd,555-0101
d,Copper Walrus Motors,88 Kiln Street,555 0342
e,AMBER OTTER BAKERY,12 Quay Road,
f,Copper Walrus Motors,88 Kiln Street,555 0342
`;

async function dedupe(flags: string[], files = {}) {
  const at = scratch({ 'shops.csv': SHOPS, ...files });
  const named = flags.map((flag) => (flag.endsWith('.csv') ? at(flag) : flag));
  const run = await emend('dedupe', at('shops.csv'), '--out', at('out.csv'), ...named);
  return { ...run, pairs: existsSync(at('out.csv')) ? readFileSync(at('out.csv'), 'utf8') : undefined };
}

test('with no terminal and no --id, it says so, and writes every pair of a cluster by row number', async () => {
  const withoutIds = SHOPS.replace(/^(".*"|[^,]*),/gm, '');
  expect(await dedupe([], { 'shops.csv': withoutIds })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('table alone'),
    stdout: expect.stringContaining('From 0 answers, found 4 pairs in 2 clusters.'),
    pairs: 'id1,id2\n1,3\n1,5\n3,5\n4,6\n',
  });
});

test('the truth is seen only through answers', async () => {
  const flags = ['--id', 'REF', '--truth', 'truth.csv'];
  const files = { 'truth.csv': 'id1,id2\nc,"a,1"\nc,e\n' };
  const [blind, taught] = await Promise.all([
    dedupe([...flags, '--labels', '0'], files),
    dedupe(flags, files),
  ]);
  const bakery = 'id1,id2\n"a,1",c\n"a,1",e\nc,e\n';
  expect(blind).toMatchObject({
    stderr: '',
    pairs: `${bakery}d,f\n`,
    stdout: expect.stringContaining('precision 0.750  recall 1.000'),
  });
  expect(taught).toMatchObject({ stderr: '', pairs: bakery, stdout: expect.stringContaining('F1 1.000') });
});

test.each([
  { flags: ['--id', 'Key'], code: 2, message: 'no column "Key" for --id. It has "Ref", "Shop"' },
  { flags: ['--id', 'Ref', '--truth', 'out.csv'], code: 2, message: 'would overwrite the --truth file' },
  { flags: ['--id', 'Shop'], code: 1, message: 'Rows 4 and 6 both have the id' },
])('$flags is refused, and nothing is written', async ({ flags, code, message }) => {
  expect(await dedupe(flags)).toMatchObject({
    code,
    pairs: undefined,
    stderr: expect.stringContaining(message),
  });
});

test.each([
  { table: 'A,A\n1,2\n', message: '2 columns called "A"' },
  { table: 'A,B\n1,x\n ,y\n', message: 'Row 2 has no id in "A"' },
  { table: 'A,B\n1,x\n1 ,y\n', message: 'Rows 1 and 2 both have the id "1"' },
  { truth: 'id1,id2\n1,2\n2,9\n', message: 'Pair 2 has the id "9", which no row' },
  { truth: 'id1,id2\n1,\n', message: 'Pair 1 lacks an id' },
  { truth: '1,2\n', message: 'It starts with a pair' },
  { truth: 'id1,id2,match\n1,2,no\n', message: 'It has 3 columns' },
  { truth: 'id1,id2\n1,2\n2,1\n1,2,3\n', message: 'Line 4 has too many fields' },
])('bad ids are named: $message', async ({ table = 'A,B\n1,x\n2,y\n', truth = '', message }) => {
  const at = scratch({ 'table.csv': table, 'truth.csv': truth });
  const { reading } = await readInput(at('table.csv'), {});
  const readBoth = async () => readTruePairs(at('truth.csv'), readIds('table.csv', reading.table, 'A'));
  await expect(readBoth()).rejects.toThrow(message);
});
