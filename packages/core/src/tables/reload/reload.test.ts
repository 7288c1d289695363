import { describe, expect, test } from 'vitest';
import { readLabels } from '../../cleaning/labelling/read-labels';
import { readHead } from '../../platform/table/head';
import { ANYONE, importRows, settle, setUpFile, startTestJob, upload, writeRule } from '../../testing';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();

const parse = (text: string) => text.split(' ').map((line) => line.split(','));
const show = async (table) => (await table.rows()).map((row) => row.join()).join(' ');
const load = (text: string) => importRows(ada, parse(text));
const head = (table) => readHead(ada.db, table.tableId);

test('a fix or a confirmation is carried to the same key and imported value, and nowhere else', async () => {
  const table = await load('id,town 1,Leds 2,Yrok 3,Bth 4,Ely 5,Hul 6,Rye');
  for (const [row, town] of ['Leeds', 'York', 'Bath', 'Ely', 'Hull'].entries()) await table.set(row, 1, town);
  const { comparison } = await table.reload(parse('id,town 7,Leds 4,Ely 3,Bude 2,York 1,Leds 6,Rye'));

  expect(await show(table)).toBe('7,Leds 4,Ely 3,Bude 2,York 1,Leeds 6,Rye');
  expect(comparison).toMatchObject({
    rows: { same: 3, changed: 2, added: 1, removed: 1 },
    decided: { fixesCarried: 1, confirmationsCarried: 1, mended: 1, lapsed: 1 },
    columns: [{ title: 'town', count: 2 }],
  });
  expect(await table.cell(0, 1)).toMatchObject({
    status: 'repaired',
    carried: { version: 2, author: 'Ada' },
  });
  expect(await table.cell(3, 1)).toMatchObject({ status: 'confirmed', carried: { version: 5 } });
  expect(await table.cell(2, 1)).toMatchObject({ status: null, carried: null, imported: 'Bude' });
  expect(await useCases.getTable(ada, table)).toMatchObject({
    rowCount: 6,
    counts: { repaired: 1, confirmed: 1 },
  });
  await expect(table.set(4, 1, 'x')).rejects.toThrow('Row 5 is not in the file that was last loaded.');

  // The errors come back, and so does the row that left.
  await table.reload(parse('id,town 2,Yrok 5,Hul 1,Leds'));
  expect(await show(table)).toBe('2,York 5,Hull 1,Leeds');
  expect(await useCases.listRecurring(ada, table)).toMatchObject({
    cellCount: 3,
    kinds: [{ title: 'town', cellCount: 3, carriedCount: 3, fileCount: 2 }],
  });
});

describe('in doubt, a row is new', () => {
  test('a key with an empty part is flagged, and nothing is carried to its row', async () => {
    const table = await load('shop,till,town a,,Leds a,1,Yrok');
    await table.set(0, 2, 'Leeds');
    await table.set(1, 2, 'York');
    const keyColumnIds = table.columnIds.slice(0, 2);
    const { comparison } = await table.reload(parse('shop,till,town a,,Leds a,1,Yrok'), { keyColumnIds });
    expect(await show(table)).toBe('a,,Leds a,1,York');
    expect(comparison.blankKeys).toEqual({ count: 1, first: [0] });
    expect(await table.cell(2, 1)).toMatchObject({ status: 'flagged', hasReported: false });
  });

  test('rows that share a key match only where they are alike throughout', async () => {
    const table = await load('id,name,town 1,Ann,Leds 1,Bob,Leds');
    await table.set(1, 2, 'Leeds');
    const { comparison } = await table.reload(parse('id,name,town 1,Cy,Leds 1,Bob,Leds'));
    expect(await show(table)).toBe('1,Cy,Leds 1,Bob,Leeds');
    expect(comparison).toMatchObject({ rows: { same: 1, added: 1, removed: 1 }, repeatedKeys: { count: 2 } });
  });

  test('without a key, only whole rows match', async () => {
    const table = await load('name,town Ann,Leds');
    await table.set(0, 1, 'Leeds');
    await table.reload(parse('name,town Bob,Leds'), { keyColumnIds: [] });
    expect(await show(table)).toBe('Bob,Leds');
    await table.reload(parse('name,town Bob,Leds Ann,Leds'), { keyColumnIds: [] });
    expect(await show(table)).toBe('Bob,Leds Ann,Leeds');
  });
});

test('a row is still known when the source takes up a correction of its key', async () => {
  const table = await load('id,town A-l,Leds');
  await table.set(0, 0, 'A-1');
  await table.set(0, 1, 'Leeds');
  await table.reload(parse('id,town A-1,Leds'));
  expect(await show(table)).toBe('A-1,Leeds');
});

test('columns can be renamed, moved, added, left out and missing', async () => {
  const table = await load('id,town,note 1,Leds,x');
  const [id, town] = table.columnIds;
  await table.set(0, 1, 'Leeds');
  const { version } = await table.reload(parse('City,junk,id,size Leds,?,1,9'), {
    mapping: [town, 'none', id, 'new'],
  });
  const titles = async () => (await head(table)).columns.map(({ title }) => title);
  expect([await titles(), await show(table)]).toEqual([['id', 'City', 'note', 'size'], '1,Leeds,,9']);
  await table.undo(version);
  expect([await titles(), await show(table)]).toEqual([['id', 'town', 'note'], '1,Leeds,x']);
});

test.each([
  [{ mapping: ['new', 'none'], keyColumnIds: [] }, 'at least one column'],
  [([id]) => ({ mapping: [id, id] }), 'the same column'],
  [([, town]) => ({ mapping: ['none', town] }), 'every column of the key'],
  [([id]) => ({ mapping: [id] }), 'The file has 2 columns, but the mapping is for 1.'],
  [([id]) => ({ mapping: [id, 2 ** 30] }), 'no such column'],
])('a mapping that cannot work is refused, and changes nothing: %#', async (request, message) => {
  const table = await load('id,town 1,Leds');
  const more = typeof request === 'function' ? request(table.columnIds) : request;
  await expect(table.reload(parse('id,town 1,x'), more)).rejects.toThrow(message);
  expect(await table.version()).toBe(1);
});

test('a table reads one file at a time: a trial gives way, and a load does not', async () => {
  const table = await load('id,town 1,Leds');
  const start = async (isTrial) =>
    useCases.startReload(ada, {
      tableId: table.tableId,
      uploadId: await upload(ada, 'a'),
      settings: {},
      reload: { mapping: table.columnIds, keyColumnIds: [], isTrial },
    });
  const trial = await start(true);
  await start(false);
  expect(await useCases.getRun(ada, trial)).toMatchObject({ state: 'cancelled' });
  await expect(start(true)).rejects.toThrow('Another file is being loaded');
});

test('a trial only compares', async () => {
  const table = await load('id,town 1,Leds');
  expect(await table.reload(parse('id,town 2,Ely'), { isTrial: true })).toMatchObject({
    version: 1,
    comparison: { rows: { added: 1, removed: 1 } },
  });
});

test('what was based on the old file is refused, and its findings are not shown', async () => {
  const table = await load('id,town 1,Leds');
  const runId = await table.propose([[], [{ row: 0, after: 'Leeds' }]]);
  const slow = await table.claimRun('clean');
  await table.reload(parse('id,town 1,Bude'));
  await table.propose([[], [{ row: 0, after: 'Leeds' }]], slow);
  await expect(table.set(0, 1, 'Leeds', { basedOn: 1 })).rejects.toThrow('Another file has been loaded');
  await expect(table.decide('accept', runId, 1)).rejects.toMatchObject({ code: 'conflict' });
  expect(await table.cell(0, 1)).toMatchObject({ value: 'Bude', proposal: null });
  expect(await table.queuedRun('clean')).not.toBeNull();
});

test('work on the rows of an undone file is found when it is loaded again', async () => {
  const table = await load('id,town 1,Ely');
  const next = parse('id,town 1,Ely 2,Leds');
  const { version } = await table.reload(next);
  await table.set(1, 1, 'Leeds');
  await table.undo(version);
  expect(await show(table)).toBe('1,Ely');
  await table.reload(next);
  expect(await show(table)).toBe('1,Ely 2,Leeds');
  await expect(table.undo(1)).rejects.toThrow('nothing to undo');
});

test('a label outlives its row, but not the value that it was about', async () => {
  const table = await load('id,town 1,Leds 2,Yrok 3,Bth');
  await table.label(0, [{ kind: 'right' }, { kind: 'corrected', value: 'Leeds' }]);
  await table.label(1, [{ kind: 'right' }, { kind: 'corrected', value: 'York' }]);
  await table.decide('accept', await table.propose([[], [{ row: 2, after: 'Bath' }]]), 1);
  await table.reload(parse('id,town 2,Ely 3,Rye'));
  expect(await readLabels(ada, await head(table))).toEqual([
    { row: 0, cells: [{ kind: 'right' }, { kind: 'corrected', value: 'Leeds' }] },
    { row: 1, cells: [{ kind: 'right' }, { kind: 'unsure' }] },
  ]);
});

test('rules pass over the rows that have left', async () => {
  const table = await load('id,mail 1,a 2,b 3,');
  await table.reload(parse('id,mail 4,a 2,b 5,b'));
  await writeRule(table, { kind: 'unique', columns: [table.columnIds[1]] });
  await writeRule(table, { kind: 'required', column: table.columnIds[1] });
  const rules = await useCases.listRules(ada, table);
  expect(rules.map(({ outcome: { counts } }) => [counts.checkedRows, counts.violatingRows]).sort()).toEqual([
    [3, 0],
    [3, 2],
  ]);
});

test('a finished job runs again on what is new or changed, and old verdicts keep their scores', async () => {
  const table = await load('id,town 1,Leds 2,Yrok 3,Ely');
  const [val, cy] = [await table.join('Val', 'validator'), await table.join('Cy', 'curator')];
  const cells = [{ tableId: table.tableId, columnIds: [table.columnIds[1]] }];
  await cy.set(0, 1, 'Leeds');
  await cy.set(1, 1, 'York');
  await startTestJob(table, { cells, validators: ANYONE });
  for (const [row, answer] of ['accept', 'accept', 'right'].entries()) await val.judge(row, 1, answer);
  await settle(table);
  const openRows = async () => {
    await settle(table);
    const tasks = await ada.db.task.findMany({
      where: { tableId: table.tableId, kind: 'validate', state: 'queued' },
    });
    return tasks.flatMap(({ rows }) => rows).sort();
  };
  expect(await useCases.getReloadOptions(ada, table)).toMatchObject({ finishedJobs: [expect.any(String)] });

  await table.reload(parse('id,town 4,Rye 2,Bude 1,Leds'));
  expect(await openRows()).toEqual([1, 3]);
  // This one is still under way, and so gains and loses cells.
  await table.reload(parse('id,town 5,Hull 2,Bude 1,Leds'));
  expect(await openRows()).toEqual([1, 4]);

  await val.judge(1, 1, 'right');
  const score = { userId: cy.person.actor.id, kind: 'repair' };
  expect(await ada.db.expertise.findFirst({ where: score })).toMatchObject({ correct: 2, judged: 2 });
});

const openTasks = async (table, kind) => {
  await settle(table);
  const tasks = await ada.db.task.findMany({ where: { tableId: table.tableId, kind, state: 'queued' } });
  return tasks.flatMap(({ rows }) => rows).sort();
};

test('the grid opens at once after a file that adds a column, and an undo brings the old key back', async () => {
  const table = await load('id,town 1,Leds');
  await table.propose([]);
  const { version } = await table.reload(parse('id,town,size 1,Leds,9'), {
    mapping: [...table.columnIds, 'new'],
  });
  const keys = async () =>
    (await useCases.readRows(ada, { ...table, offset: 0, limit: 1 })).columns.map(({ isKey }) => isKey);
  expect(await keys()).toEqual([true, false, false]);
  await table.undo(version);
  expect(await keys()).toEqual([false, false]);
});

test.each([
  ['changed it', ['Bude', 'Bude'], '1,Bude'],
  ['changed it back', ['Bude', 'Leds'], '1,Leeds'],
])(
  'a label that is restored holds only for its own value, where files have %s',
  async (_, towns, expected) => {
    const table = await load('id,town 1,Leds');
    await table.label(0, [{ kind: 'right' }, { kind: 'corrected', value: 'Leeds' }]);
    const { version } = await table.reload(parse(`id,town 1,${towns[0]}`));
    await table.reload(parse(`id,town 1,${towns[1]}`));
    await table.undo(version);
    await table.label(0, [{ kind: 'right' }, { kind: 'unsure' }]);
    await table.undo();
    expect(await show(table)).toBe(expected);
  },
);

test('a load and its undo leave jobs, scores and reports as they were', async () => {
  const table = await load('id,town 1,Leds 2,Yrok 3,Bth');
  const [val, cy] = [await table.join('Val', 'validator'), await table.join('Cy', 'curator')];
  await cy.set(0, 1, 'Leeds');
  await cy.report(2, 1);
  const filter = [{ column: table.columnIds[0], operator: 'atMost', value: '2' }];
  await startTestJob(table, {
    cells: [{ tableId: table.tableId, columnIds: [table.columnIds[1]], filter }],
    validators: ANYONE,
  });
  const outcome = async () => (await useCases.listReports(cy.person, {}))[0].outcome;
  await table.reload(parse('id,town 1,Bude 3,Rye'));
  await val.judge(0, 1, 'right');
  expect([await openTasks(table, 'validate'), await outcome()]).toEqual([[], 'replaced']);

  await table.undo((await head(table)).load.version);
  expect([await openTasks(table, 'validate'), await outcome()]).toEqual([[0, 1], 'open']);
  await val.judge(0, 1, 'accept');
  const score = { userId: cy.person.actor.id, kind: 'repair' };
  expect(await ada.db.expertise.findFirst({ where: score })).toMatchObject({ correct: 1, judged: 1 });
});

test('a job on the cells that the method doubts waits for its findings on the new file', async () => {
  const table = await load('id,town 1,Leds 2,Ely');
  await table.join('Val', 'validator');
  await table.propose([[], [{ row: 0, after: 'Leeds' }]]);
  const view = { facets: [{ kind: 'state', values: ['proposed'] }] };
  await startTestJob(table, {
    cells: [{ tableId: table.tableId, columnIds: [table.columnIds[1]], view }],
    validators: ANYONE,
  });
  await table.reload(parse('id,town 2,Ely 3,Yrok'));
  expect(await openTasks(table, 'validate')).toEqual([]);
  await table.propose([[], [{ row: 2, after: 'York' }]]);
  expect(await openTasks(table, 'validate')).toEqual([2]);
});

test('an audit ends with its file, and says why', async () => {
  const table = await load('id,town 1,Leds 2,Ely');
  await table.join('Val', 'validator');
  await startTestJob(table, { validators: ANYONE, sampling: { strategy: 'audit', verdicts: 2 } });
  await settle(table);
  await table.reload(parse('id,town 3,Rye'));
  expect(await ada.db.jobRun.findFirst({ where: { job: { datasetId: table.datasetId } } })).toMatchObject({
    state: 'cancelled',
    endNote: expect.stringContaining('has been replaced'),
  });
  expect(await openTasks(table, 'validate')).toEqual([]);
});

test('a row that has left is no help in labelling', async () => {
  const table = await load('name,town Ann,Leds Bob,Leds');
  await table.reload(parse('name,town Cy,Leds Bob,Leds Di,Ely'));
  expect(await useCases.getRowToLabel(ada, { ...table, row: 2 })).toMatchObject({
    similarRows: [1],
    cells: [{}, { sameCount: 2 }],
  });
});
