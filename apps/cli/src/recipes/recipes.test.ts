import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { unpack } from '@emend/audit/testing';
import { expect, inject, test } from 'vitest';
import { applyRecipe, checkRows, cleanRows } from '../library/library';
import { emend, node, scratch } from '../testing/command';

const recipeOf = (steps: object[], more = {}) =>
  JSON.stringify({
    format: 'emend-recipe',
    formatVersion: 1,
    steps: steps.map(({ isOff, ...step }) => ({ title: step.kind, isOff, step })),
    ...more,
  });

const MAP = { kind: 'map', column: 'city', pairs: [['Lodnon', 'London']] };
const STYLE = { kind: 'style', column: 'paid', type: 'date', style: '2025-12-31' };
const RESHAPE = [
  MAP,
  { kind: 'removeColumns', columns: ['secret'] },
  { kind: 'removeRows', where: [{ kind: 'value', column: 'id', values: ['1'] }] },
  { kind: 'splitRows', column: 'tags', separator: ';' },
  { kind: 'split', column: 'name', by: { kind: 'separator', separator: ' ' }, into: ['first', 'last'] },
  { kind: 'rename', column: 'id', to: 'number' },
  { kind: 'reorder', columns: ['city'] },
  { kind: 'addRow', cells: [{ column: 'number', value: '9' }] },
];
const PEOPLE =
  'id,secret,name,city,tags\n1,s1,Ada Byron,York,a\n2,s2,Bo Ek,Lodnon,b;c\n3,s3,Cy Lee,Leeds,d\n';
const RESHAPED = 'city,number,first,last,tags\nLondon,2,Bo,Ek,b\nLondon,2,Bo,Ek,c\nLeeds,3,Cy,Lee,d\n,9,,,\n';
const text = (path: string) => readFileSync(path, 'utf8');
const applyWithReport = (at: (name: string) => string) =>
  emend('apply', at('r.json'), at('in.csv'), '--out', at('out.csv'), '--report', at('report.json'));

test('a recipe saved from one file cleans the next, which then passes the check', async () => {
  const rows = Array.from({ length: 80 }, (_, row) => {
    const day = 10 + (row % 19);
    return `${row},${row % 9 === 0 ? `${day} March 2024` : `2024-03-${day}`},${row === 33 ? 'Lodnon' : ['London', 'Leeds'][row % 2]}`;
  });
  const at = scratch({
    'may.csv': `id,paid,city\n${rows.join('\n')}\n`,
    'june.csv': 'city;id;paid;note\nLodnon;1;2 June 2024;new\nYork;2;2024-06-03;\n',
  });
  const saving = ['--out', at('a.csv'), '--labels', '0', '--save-recipe', at('r.json')];
  expect((await emend('clean', at('may.csv'), ...saving)).stdout).toContain('Saved a recipe of 2 steps');
  expect(await emend('check', at('r.json'), at('june.csv'))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Row 1: “2 June 2024” is not written like'),
  });
  expect(await emend('check', at('r.json'), at('june.csv'), '--after-steps')).toMatchObject({ code: 0 });
  expect(await emend('apply', at('r.json'), at('june.csv'), '--out', at('b.csv'))).toMatchObject({ code: 0 });
  expect(text(at('b.csv'))).toBe('city,id,paid,note\nLondon,1,2024-06-02,new\nYork,2,2024-06-03,\n');
  expect(await emend('check', at('r.json'), at('b.csv'))).toMatchObject({ code: 0 });
});

test.each(['csv', 'tsv', 'xlsx', 'parquet', 'jsonl', 'json'])('a table is reshaped as %s', async (format) => {
  const at = scratch({ 'r.json': recipeOf(RESHAPE), 'people.csv': PEOPLE });
  await emend('convert', at('people.csv'), '--out', at(`in.${format}`));
  const applied = await emend('apply', at('r.json'), at(`in.${format}`), '--out', at(`out.${format}`));
  expect(applied).toMatchObject({ code: 0, stderr: '' });
  expect((await emend('convert', at(`out.${format}`))).stdout).toBe(RESHAPED);
});

test.each([
  [MAP, 'Orders,\nid,city\n1,London\n'],
  [{ kind: 'removeColumns', columns: ['id'] }, 'city\nLodnon\n'],
])('the rest of a workbook is kept unless a step removes something: %j', async (step, sheet) => {
  const at = scratch({ 'r.json': recipeOf([step]), 'in.csv': 'Orders,""\nid,city\n1,Lodnon\n' });
  await emend('convert', at('in.csv'), '--header-line', '1', '--out', at('in.xlsx'));
  await emend('apply', at('r.json'), at('in.xlsx'), '--header-line', '2', '--out', at('out.xlsx'));
  expect((await emend('convert', at('out.xlsx'), '--header-line', '0')).stdout).toBe(sheet);
});

test('cells keep the types of their file', async () => {
  const at = scratch({
    'r.json': recipeOf([MAP, { kind: 'rename', column: 'id', to: 'code' }]),
    'in.jsonl': '{"id":"1","n":1.50,"city":"Lodnon"}\n{"id":"2","n":null,"city":""}\n',
  });
  await emend('apply', at('r.json'), at('in.jsonl'), '--out', at('out.jsonl'));
  expect(text(at('out.jsonl'))).toBe(
    '{"code":"1","n":1.50,"city":"London"}\n{"code":"2","n":null,"city":""}\n',
  );
});

test('a table too large for the memory that it is given goes through', async () => {
  const line = (row: number) => `${row},${'x'.repeat(150)}${row},Lodnon\n`;
  const table = `id,note,city\n${Array.from({ length: 400_000 }, (_, row) => line(row)).join('')}`;
  const at = scratch({ 'r.json': recipeOf([MAP, { kind: 'fillDown', columns: ['note'] }]), 'in.csv': table });
  const args = ['apply', at('r.json'), at('in.csv'), '--out', at('out.csv')];
  expect(await node(['--max-old-space-size=48', inject('bundle'), ...args])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('400000 changes'),
  });
});

test('a column that a formula gives other values takes their type', async () => {
  const at = scratch({
    'r.json': recipeOf([{ kind: 'formula', column: 'n', formula: '[n] & " kg"' }]),
    'in.csv': 'n\n1\n2\n',
  });
  await emend('convert', at('in.csv'), '--out', at('in.parquet'));
  await emend('apply', at('r.json'), at('in.parquet'), '--out', at('out.parquet'));
  expect((await emend('convert', at('out.parquet'))).stdout).toBe('n\n1 kg\n2 kg\n');
});

test('a workbook that is reshaped holds nothing of what was removed', async () => {
  const at = scratch({
    'r.json': recipeOf([{ kind: 'removeColumns', columns: ['secret'] }]),
    'in.csv': 'name,secret\nAda,hush\n',
  });
  await emend('convert', at('in.csv'), '--out', at('in.xlsx'));
  await emend('apply', at('r.json'), at('in.xlsx'), '--out', at('out.xlsx'));
  const xml = Object.values(await unpack(readFileSync(at('out.xlsx')))).join();
  expect([xml.includes('Ada'), xml.includes('hush')]).toEqual([true, false]);
});

test('the report says what each step did and left, and a row with too many fields stays in its place', async () => {
  const lines = (city: string, paid: string) =>
    `city,paid\n${`${city},${paid}\n`.repeat(40_000)}a,b,c\nYork,03/04/2025\nd,e,f\n`;
  const at = scratch({
    'r.json': recipeOf([{ kind: 'removeColumns', columns: ['gone'], isOff: true }, MAP, STYLE]),
    'in.csv': lines('Lodnon', '2 May 2025'),
  });
  const { stdout } = await applyWithReport(at);
  expect(stdout).toContain('Row 40001, paid: 03/04/2025');
  expect(text(at('out.csv')) === lines('London', '2025-05-02')).toBe(true);
  expect(JSON.parse(text(at('report.json')))).toMatchObject({
    rowsRead: 40_001,
    notes: [expect.stringContaining('Set aside')],
    steps: [
      { step: 1, changedCount: 40_000, leftCount: 0 },
      { step: 2, changedCount: 40_000, leftCount: 1 },
    ],
    left: [{ step: 2, row: 40_000, column: 'paid', value: '03/04/2025' }],
  });
});

test('a file with no rows, or no header, is written likewise', async () => {
  const at = scratch({
    'r.json': recipeOf([{ ...MAP, column: 'Column 2' }]),
    'a.csv': 'id,Column 2\n',
    'b.csv': '1,Lodnon\n',
  });
  await emend('apply', at('r.json'), at('a.csv'), '--out', at('c.csv'));
  await emend('apply', at('r.json'), at('b.csv'), '--out', at('d.csv'), '--header-line', '0');
  expect([text(at('c.csv')), text(at('d.csv'))]).toEqual(['id,Column 2\n', '1,London\n']);
});

const MANY = `id,city\n${'1,Lodnon\n'.repeat(60_000)}`;
test.each([
  ['a missing column', recipeOf([MAP, STYLE]), MANY, /Step 2 .* no column “paid”/],
  ['a late fault in the file', recipeOf([MAP]), `${MANY}2,"York\n`, /line 60002/],
  [
    'a row that cannot be reshaped',
    recipeOf([{ kind: 'removeColumns', columns: ['id'] }]),
    `${MANY}1,2,3\n`,
    /Line 60002/,
  ],
  ['a style that is none', recipeOf([{ ...STYLE, column: 'id', style: 'blue' }]), MANY, /Step 1 .*“blue”/],
  ['a recipe that is none', MANY, MANY, /r\.json: .*not valid JSON/],
  [
    'a recipe in another encoding',
    Buffer.from(recipeOf([{ ...MAP, pairs: [['e', 'é']] }]), 'latin1'),
    MANY,
    /UTF-8/,
  ],
])('%s stops it, and leaves no file', async (_, recipe, table, message) => {
  const at = scratch({ 'r.json': recipe, 'in.csv': table });
  const before = readdirSync(at());
  const applied = await applyWithReport(at);
  expect(applied).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
  expect(readdirSync(at())).toEqual(before);
});

test('no output takes the place of an input', async () => {
  const at = scratch({ 'r.json': recipeOf([MAP]), 'in.csv': PEOPLE });
  symlinkSync(at('in.csv'), at('link.csv'));
  for (const args of [
    ['apply', at('r.json'), at('in.csv'), '--out', at('link.csv')],
    ['apply', at('r.json'), at('in.csv'), '--out', at('r.json')],
    ['check', at('r.json'), at('in.csv'), '--report', at('r.json')],
    ['clean', at('in.csv'), '--labels', '0', '--out', at('out.csv'), '--save-recipe', at('in.csv')],
  ])
    expect(await emend(...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('would overwrite'),
    });
  expect(existsSync(at('out.csv'))).toBe(false);
});

test('a check exits with 1 only for a file that breaks the recipe', async () => {
  const at = scratch({
    'r.json': recipeOf([], { rules: [{ kind: 'unique', columns: ['id'] }] }),
    'none.json': recipeOf([MAP]),
    'good.csv': PEOPLE,
    'twice.csv': 'id,a\n1,x\n2,y\n1,z\n',
    'lacking.csv': 'number,a\n1,x\n',
    'long.csv': 'id,a\n1,x\n2,y\n3,z,z\n',
  });
  const codeOf = async (recipe: string, file: string) => (await emend('check', at(recipe), at(file))).code;
  const files = ['good.csv', 'twice.csv', 'lacking.csv', 'long.csv', 'absent.csv'];
  expect(await Promise.all(files.map((file) => codeOf('r.json', file)))).toEqual([0, 1, 1, 1, 3]);
  expect([await codeOf('none.json', 'good.csv'), await codeOf('good.csv', 'good.csv')]).toEqual([3, 3]);
  await emend('check', at('r.json'), at('twice.csv'), '--report', at('report.json'));
  expect(JSON.parse(text(at('report.json'))).breaches).toMatchObject([
    { row: 0, column: 'id', demand: expect.stringContaining('id is unique') },
    { row: 2 },
  ]);
});

test('the library takes a recipe as text or parsed, and refuses what cannot run', async () => {
  const recipe = recipeOf([MAP, { kind: 'rename', column: 'city', to: 'town' }], {
    rules: [{ kind: 'allowedValues', column: 'town', values: ['London'] }],
  });
  const rows = [{ city: 'Lodnon' }, { city: 'York' }];
  expect((await applyRecipe(JSON.parse(recipe), rows)).rows).toEqual([{ town: 'London' }, { town: 'York' }]);
  expect(await checkRows(recipe, rows)).toEqual({ passes: false, missingColumns: ['town'], breaches: [] });
  expect(await checkRows(recipe, rows, { afterSteps: true })).toMatchObject({
    passes: false,
    breaches: [{ row: 1 }],
  });
  await expect(applyRecipe(recipe, [{ place: 'York' }])).rejects.toThrow(RangeError);
  await expect(applyRecipe(undefined, rows)).rejects.toThrow(TypeError);
  await expect(checkRows(recipe, rows, { aftersteps: true })).rejects.toThrow(TypeError);
  expect(await cleanRows(rows)).not.toHaveProperty('recipe');
});

const page = (name: string) => text(new URL(`../../../../docs/${name}.md`, import.meta.url));

test('the manual’s recipe does what the manual says', async () => {
  const [, recipe, table, session] = /```json\n(.*?)```.*?```csv\n(.*?)```.*?```console\n(.*?)```/s.exec(
    page('recipes'),
  );
  const at = scratch({ 'orders.recipe.json': recipe, 'june.csv': table });
  const turns = session.split(/^\$ /m).slice(1);
  expect(turns.length).toBeGreaterThan(2);
  for (const turn of turns) {
    const [line, ...printed] = turn.split('\n');
    const [command, ...args] = line.split(' ');
    const output =
      command === 'cat' ? text(at(args[0])) : (await node([inject('bundle'), ...args], at())).stdout;
    expect(output).toBe(printed.join('\n'));
  }
});

test('the manual’s program prints what the manual says', async () => {
  const [, code, stdout] = /## Recipes.*?```js\n(.*?)```\s+```text\n(.*?)```/s.exec(page('library'));
  const library = new URL('library.js', pathToFileURL(inject('bundle')));
  const script = code.replace("'emend'", `'${library}'`);
  expect(await node(['--input-type=module', '--eval', script])).toEqual({ code: 0, stdout, stderr: '' });
});
