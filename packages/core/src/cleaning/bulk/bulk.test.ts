import { expect, test } from 'vitest';
import { readHead } from '../../platform/table/head';
import { importRows, setUpFile } from '../../testing';
import { ANYONE, cellsOf, importForTeam, settle, startTestJob } from '../../testing/test-jobs';
import { BRANCHES, dependency, writeRule } from '../../testing/test-rules';
import { applyFix, learnFix, listClusters, offerFixes, previewFix } from '../../use-cases';
import { readLabels } from '../labelling/read-labels';

const { ada } = await setUpFile();
const SPACES = { kind: 'spaces', where: 'everywhere' };
const TREES = [
  ['tree', 'site'],
  [' elm', 'north'],
  ['oak ', 'south '],
  [' elm', 'south'],
  ['yew', 'north'],
];

async function previewed(table, column, fix, more = {}) {
  const columnId = column === null ? null : table.columnIds[column];
  const request = { ...(await table.write()), columnId, fix, ...more };
  const preview = await previewFix(table.person, { ...request, limit: 50 });
  return { ...preview, apply: () => applyFix(table.person, { ...request, digest: preview.digest }) };
}
const columnOf = async (table, column = 0) => (await table.rows()).map((row) => row[column]);
const oneColumn = (...values) => importRows(ada, [['tree'], ...values.map((value) => [value])]);

test('a fix is previewed by value, and is one changeset with the person and its words behind each cell', async () => {
  const table = await importRows(ada, TREES);
  const { groups, cellCount, apply } = await previewed(table, null, SPACES);
  expect(groups.map(({ columnTitle, before, after, count }) => [columnTitle, before, after, count])).toEqual([
    ['tree', ' elm', 'elm', 2],
    ['tree', 'oak ', 'oak', 1],
    ['site', 'south ', 'south', 1],
  ]);
  expect(cellCount).toBe(4);
  const answer = { version: 2, summary: 'Fixed 4 cells in 2 columns: Tidy the spaces' };
  expect([await apply(), await apply()]).toEqual([answer, answer]);
  expect(await table.rows()).toEqual(TREES.slice(1).map((row) => row.map((value) => value.trim())));
  expect((await table.cell(2, 0)).history).toMatchObject([
    {
      reason: 'Tidy the spaces',
      isByProgram: false,
      factors: [{ role: 'detector' }, { role: 'repairer', name: ada.actor.name }],
    },
  ]);
  await table.undo();
  expect(await table.rows()).toEqual(TREES.slice(1));
});

test('it keeps to the view, and leaves the groups that are unticked', async () => {
  const table = await importRows(ada, TREES);
  const view = { search: 'south' };
  const { groups } = await previewed(table, 0, SPACES, { view });
  const except = [groups.find(({ before }) => before === 'oak ').key];
  const { cellCount, groupCount, apply } = await previewed(table, 0, SPACES, { view, except });
  expect([cellCount, groupCount]).toEqual([1, 2]);
  await apply();
  expect(await columnOf(table)).toEqual([' elm', 'oak ', 'elm', 'yew']);
});

test('it does what was previewed or nothing', async () => {
  const table = await importRows(ada, TREES);
  const first = await previewed(table, 0, SPACES);
  await table.set(0, 0, 'ash');
  await expect(first.apply()).rejects.toMatchObject({
    code: 'conflict',
    message: expect.stringContaining('“ash”'),
  });
  const second = await previewed(table, 0, SPACES);
  await table.set(3, 0, ' elm');
  await second.apply();
  expect(await columnOf(table)).toEqual(['ash', 'oak', 'elm', ' elm']);

  await table.propose([[], [{ row: 0, after: 'x' }]]);
  const view = { facets: [{ kind: 'state', values: ['proposed'] }] };
  const third = await previewed(table, 1, { kind: 'case', to: 'upper' }, { view });
  await table.propose([[], [{ row: 3, after: 'x' }]]);
  await expect(third.apply()).rejects.toMatchObject({ code: 'conflict' });
});

test('a hidden column is neither shown nor changed', async () => {
  const table = await importRows(ada, TREES);
  const curator = await table.join('Cy', 'curator');
  await curator.set(0, 1, 'NORTH');
  await table.setColumn(1, { hiddenFrom: ['curator'] });
  await previewed(table, null, SPACES);
  const { groups, apply } = await previewed(curator, null, SPACES);
  expect(groups.map(({ before }) => before)).toEqual([' elm', 'oak ']);
  await apply();
  expect((await columnOf(table, 1))[1]).toBe('south ');
  const input = { ...(await table.write()), columnId: table.columnIds[1], limit: 1 };
  for (const useCase of [previewFix, listClusters, learnFix, offerFixes]) {
    const asked = useCase(curator.person, { ...input, fix: SPACES, similarity: 'ngram', examples: [] });
    await expect(asked).rejects.toMatchObject({ code: 'notFound' });
  }
});

test('bad fixes are refused in words', async () => {
  const table = await importRows(ada, TREES);
  const unclosed = { kind: 'replace', find: '(', replacement: '', isPattern: true };
  await expect(previewed(table, 0, unclosed)).rejects.toMatchObject({
    code: 'invalid',
    message: expect.stringContaining('cannot be read'),
  });
  await expect(previewed(table, null, { kind: 'case', to: 'upper' })).rejects.toThrow('one column');
  await expect((await previewed(table, 0, { kind: 'case', to: 'lower' })).apply()).rejects.toThrow('no cell');
  const tall = await importRows(ada, [Array(100).fill('tree'), ...Array(20_001).fill(Array(100).fill(' a'))]);
  await expect(previewed(tall, null, SPACES)).rejects.toThrow('at most 2,000,000 cells');
});

test('a long value is previewed where it changes', async () => {
  const table = await oneColumn(`${'elm, '.repeat(100)}oak `);
  const [{ before, after }] = (await previewed(table, 0, SPACES)).groups;
  expect([before, after]).toEqual([expect.stringMatching(/^….*oak $/), expect.stringMatching(/^….*oak$/)]);
});

test('it warns of rows that would newly break a rule, and of a protected column', async () => {
  const table = await importRows(ada, BRANCHES);
  await writeRule(table, dependency(table, 0, 1));
  await table.setColumn(1, { isProtected: true });
  const mending = await previewed(table, 1, { kind: 'identical', from: 'Lafayete', to: 'Lafayette' });
  expect(mending).toMatchObject({ warnings: [], protectedTitles: ['City'] });
  const breaking = await previewed(table, 0, { kind: 'identical', from: '47901', to: '47906' });
  expect(breaking).toMatchObject({ warnings: [{ name: 'Zip → City', rowCount: 1 }], protectedTitles: [] });
  await mending.apply();
  expect((await columnOf(table, 1))[4]).toBe('Lafayette');
});

test('it finishes the person’s repair tasks, and reaches a validator as one pattern', async () => {
  const table = await importForTeam(ada, TREES);
  const curator = await table.join('Cy', 'curator');
  await table.join('Vi', 'validator');
  await startTestJob(table, { cells: [cellsOf(table, [0])], repairers: ANYONE, validators: ANYONE });
  await settle(table);
  await (await previewed(curator, 0, SPACES)).apply();
  const tasks = (where) => ada.db.task.findMany({ where: { tableId: table.tableId, ...where } });
  expect((await tasks({ kind: 'repair', state: 'done' })).map(({ row }) => row).sort()).toEqual([0, 1, 2]);
  await settle(table);
  expect(await tasks({ kind: 'validate' })).toMatchObject([{ rows: [0, 1, 2] }]);
});

test('methods are told of a sample of its cells, as accepted rather than looked at', async () => {
  const table = await oneColumn(...Array(40).fill(' elm'));
  await (await previewed(table, 0, SPACES)).apply();
  const labels = await readLabels(ada, await readHead(ada.db, table.tableId));
  expect(labels.map(({ cells }) => cells)).toEqual(Array(8).fill([{ kind: 'accepted', value: 'elm' }]));
});

test('similar spellings are listed and merged', async () => {
  const table = await oneColumn('red oak', 'Red Oak', 'Red Oak', 'Oak, Red', 'Yew');
  const input = { ...(await table.write()), columnId: table.columnIds[0], limit: 50 };
  const { clusters } = await listClusters(ada, { ...input, similarity: 'fingerprint' });
  expect(clusters.map(({ members }) => members.map(({ value }) => value))).toEqual([
    ['Red Oak', 'red oak', 'Oak, Red'],
  ]);
  await (
    await previewed(table, 0, { kind: 'merge', merges: [{ from: ['Red Oak', 'red oak'], to: 'Oak' }] })
  ).apply();
  expect(await columnOf(table)).toEqual(['Oak', 'Oak', 'Oak', 'Oak, Red', 'Yew']);
});

test('an edit brings an offer, which a confirmed cell narrows and a bulk fix or an undo ends', async () => {
  const table = await oneColumn('red oak', 'red oak', 'wych elm', 'ASH', 'YEW', 'Elm');
  const input = { tableId: table.tableId, columnId: table.columnIds[0] };
  expect(await offerFixes(ada, input)).toBeNull();
  await table.set(0, 0, 'Red Oak');
  expect(await offerFixes(ada, input)).toMatchObject({
    identical: { from: 'red oak', to: 'Red Oak', cellCount: 1 },
    rule: { title: 'Capitalise each word', cellCount: 4 },
  });
  expect(await offerFixes((await table.join('Cy', 'curator')).person, input)).toBeNull();
  await table.set(3, 0, 'ASH');
  const { rule } = await offerFixes(ada, input);
  const [{ fix }] = await learnFix(ada, { ...(await table.write()), ...input, examples: rule.examples });
  const { cellCount, apply } = await previewed(table, 0, fix);
  expect([rule.cellCount, cellCount]).toEqual([2, 2]);
  await apply();
  expect(await columnOf(table)).toEqual(['Red Oak', 'Red Oak', 'Wych Elm', 'ASH', 'YEW', 'Elm']);
  expect(await offerFixes(ada, input)).toBeNull();
  await table.undo();
  expect((await offerFixes(ada, input)).rule).toEqual(rule);
});

test('the items of lists are grouped and merged', async () => {
  const table = await oneColumn('Smith | Yew', 'Yew|Smyth', 'Smith|Smith');
  const input = { ...(await table.write()), columnId: table.columnIds[0], similarity: 'phonetic', limit: 50 };
  expect((await listClusters(ada, input)).clusters).toEqual([]);
  expect((await listClusters(ada, { ...input, separator: '|' })).clusters).toMatchObject([
    {
      members: [
        { value: 'Smith', count: 2 },
        { value: 'Smyth', count: 1 },
      ],
    },
  ]);
  const merges = [{ from: ['Smith'], to: 'Smyth' }];
  await (await previewed(table, 0, { kind: 'merge', merges, separator: '|' })).apply();
  expect(await columnOf(table)).toEqual(['Smyth | Yew', 'Yew|Smyth', 'Smyth|Smyth']);
});
