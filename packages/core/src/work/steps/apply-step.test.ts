import { describe, expect, test } from 'vitest';
import { readLabels } from '../../cleaning/labelling/read-labels';
import { ANYONE, cellsOf, importForTeam, routed, setUpFile, startTestJob, writeRule } from '../../testing';
import { CONVERT_BORN, gridOf, headOf, PEOPLE, reopened, SPLIT_NAME } from '../../testing/test-steps';
import type { TestTable } from '../../testing/test-table';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();

type Step = Parameters<TestTable['step']>[0];

const people = () => importForTeam(ada, PEOPLE);
const right = { kind: 'right' } as const;
const onlyRow = (table: TestTable, id: string) => ({
  facets: [{ kind: 'value' as const, columnId: table.columnIds[0], values: [id] }],
});
const preview = async (table: TestTable, step: Step, more = {}) =>
  useCases.previewStep(table.person, { ...(await table.write()), step, ...more });

test.each<[Step, string[]]>([
  [{ kind: 'rename', column: 'Name', to: 'Who' }, ['Id|Who|Tags|Born', '1|John Smith|a;b|31/01/1990']],
  [{ kind: 'reorder', columns: ['Born'] }, ['Born|Id|Name|Tags', '31/01/1990|1|John Smith|a;b']],
  [{ kind: 'removeColumns', columns: ['Name', 'Born'] }, ['Id|Tags', '1|a;b']],
  [
    { kind: 'duplicate', column: 'Name', into: 'Copy' },
    ['Id|Name|Copy|Tags|Born', '1|John Smith|John Smith|a;b|31/01/1990'],
  ],
  [SPLIT_NAME, ['Id|First|Last|Tags|Born', '1|John|Smith|a;b|31/01/1990']],
  [
    { kind: 'merge', columns: ['Id', 'Name'], separator: ' ', into: 'Name' },
    ['Name|Tags|Born', '1 John Smith|a;b|31/01/1990'],
  ],
  [CONVERT_BORN, ['Id|Name|Tags|Born', '1|John Smith|a;b|1990-01-31']],
  [
    { kind: 'formula', column: 'Name', formula: 'UPPER([Name])' },
    ['Id|Name|Tags|Born', '1|JOHN SMITH|a;b|31/01/1990'],
  ],
  [
    { kind: 'splitRows', column: 'Tags', separator: ';' },
    [
      'Id|Name|Tags|Born',
      '1|John Smith|a|31/01/1990',
      '1|John Smith|b|31/01/1990',
      '2|Mary Jones|c|15/02/1985',
    ],
  ],
  [
    { kind: 'addRow', cells: [{ column: 'Id', value: '4' }] },
    ['Id|Name|Tags|Born', '1|John Smith|a;b|31/01/1990'],
  ],
])('$kind works on corrected values, as previewed, and can be undone and redone', async (step, start) => {
  const table = await people();
  await table.set(0, 1, 'John Smith');
  const before = await gridOf(table);
  const { columns, rows, digest } = await preview(table, step);
  const { version } = await table.step(step, { digest });
  const after = await gridOf(table);
  expect(after.slice(0, start.length)).toEqual(start);
  expect(columns.map(({ title }) => title).join('|')).toBe(after[0]);
  expect(after).toEqual(expect.arrayContaining(rows.map((row) => row.after?.join('|'))));
  for (const _ of [1, 2]) {
    await table.undo(version);
    expect(await gridOf(table)).toEqual(before);
    await table.redo(version);
    expect(await gridOf(table)).toEqual(after);
  }
});

test('a split carries a label with its author, and it still teaches', async () => {
  const table = await people();
  const cal = await table.join('Cal', 'curator');
  const label = await cal.label(0, [right, { kind: 'corrected', value: 'John Smith' }, right, right]);
  await useCases.addComment(cal.person, {
    tableId: table.tableId,
    on: { columnId: table.columnIds[1], row: 0 },
    text: 'Sure',
  });
  const step = await table.step(SPLIT_NAME);
  const split = await reopened(table);
  expect(await split.cell(0, 1)).toMatchObject({
    imported: 'Jonh',
    value: 'John',
    history: [{ author: 'Cal', isCarried: true, change: { before: 'Jonh', after: 'John' } }],
    steps: [{ version: step.version, author: ada.actor.name, before: null, after: 'Jonh' }],
    comments: [{ text: 'Sure' }],
  });
  const taught = async () => (await readLabels(ada, await headOf(table)))[0]?.cells.slice(1, 3);
  expect(await taught()).toEqual([{ kind: 'corrected', value: 'John' }, right]);
  await table.undo(label.version);
  expect([await split.cell(0, 1), await split.cell(0, 2)]).toMatchObject([
    { value: 'Jonh', status: null },
    { status: null },
  ]);
  await table.redo(label.version);
  expect(await taught()).toEqual([{ kind: 'corrected', value: 'John' }, right]);
});

test('a carried repair keeps its reason, its factors and its author, whoever has validated it', async () => {
  const table = await people();
  const [cal, val] = [await table.join('Cal', 'curator'), await table.join('Val', 'validator')];
  await cal.decide('accept', await table.propose([[], [{ row: 0, after: 'John Smith' }]]), 1);
  await val.judge(0, 1, 'accept');
  const [, { author, reason, factors }] = (await table.cell(0, 1)).history;
  expect([author, reason]).toEqual(['Cal', 'It is rare']);
  const { version } = await table.step(SPLIT_NAME);
  expect((await (await reopened(table)).cell(0, 1)).history).toMatchObject([{ author, reason, factors }]);

  await table.undo(version);
  await table.setColumn(2, { hiddenFrom: ['curator'] });
  await table.step(SPLIT_NAME);
  expect(JSON.stringify(await (await reopened(cal)).cell(0, 1))).not.toContain(reason);
});

test('an answer in a new column goes with the step’s undo, as its preview says, and returns with the redo', async () => {
  const table = await people();
  const { version } = await table.step(SPLIT_NAME);
  await (await reopened(table)).set(0, 1, 'John');
  expect(await useCases.previewUndoChangeset(ada, { tableId: table.tableId, version })).toMatchObject({
    addedColumns: ['Name'],
    removedColumns: ['First', 'Last'],
    parkedCount: 1,
  });
  await table.undo(version);
  await table.redo();
  expect((await table.rows())[0][1]).toBe('John');
});

test('a conversion flags what it cannot read, sets the type, and its undo keeps later answers', async () => {
  const table = await people();
  await table.set(1, 3, '16/02/1985');
  expect((await preview(table, CONVERT_BORN)).failures).toMatchObject([{ row: 2, value: 'unknown' }]);
  const { version } = await table.step(CONVERT_BORN);
  const settings = async () => (await headOf(table)).columns[3].settings;
  expect(await settings()).toEqual({ type: 'date', style: '2020-12-31' });
  expect(await table.cell(1, 3)).toMatchObject({
    imported: '1985-02-15',
    value: '1985-02-16',
    history: [{ isOnOtherValue: false }, { isOnOtherValue: true }],
    steps: [{ before: '15/02/1985', after: '1985-02-15' }],
  });
  expect(await table.cell(2, 3)).toMatchObject({ value: 'unknown', status: 'flagged', steps: [] });
  await table.set(0, 3, '1991-01-31');
  await table.undo(version);
  expect((await table.rows()).map((row) => row[3])).toEqual(['1991-01-31', '16/02/1985', 'unknown']);
  expect([await settings(), (await table.cell(2, 3)).status]).toEqual([{}, null]);
});

test('filling down takes the corrected value above, and gives way when that is undone', async () => {
  const table = await people();
  const edit = await table.set(1, 2, 'd');
  await table.step({ kind: 'fillDown', columns: ['Tags'] });
  expect(await table.cell(2, 2)).toMatchObject({ imported: 'c', value: 'd' });
  await table.undo(edit.version);
  expect((await table.rows()).map((row) => row[2])).toEqual(['a;b', 'c', 'c']);
});

test('a look-up copies the other table’s present values, and is hidden along with them', async () => {
  const table = await people();
  const { datasetId } = table;
  const pay = await importForTeam(
    ada,
    [
      ['Id', 'Pay'],
      ['1', '10'],
      ['2', '20'],
    ],
    { datasetId, name: 'Pay' },
  );
  await pay.set(1, 1, '25');
  const [keyIds, valueIds] = [[pay.columnIds[0]], [pay.columnIds[1]]];
  await table.step({ kind: 'lookUp', keys: ['Id'], into: ['Pay'], tableId: pay.tableId, keyIds, valueIds });
  expect((await table.rows()).map((row) => row[1])).toEqual(['10', '25', '']);
  const cal = await table.join('Cal', 'curator');
  await pay.setColumn(1, { hiddenFrom: ['curator'] });
  expect((await gridOf(cal))[0]).toBe('Id|Name|Tags|Born');
});

test('rows are removed by view or by hand, and linked rows merged', async () => {
  const table = await people();
  const view = onlyRow(table, '2');
  expect(await preview(table, { kind: 'removeRows' }, { view })).toMatchObject({
    counts: { chosen: 1, removedRows: 1 },
    rows: [{ row: 1, after: null }],
  });
  const { version } = await table.step({ kind: 'removeRows' }, { view });
  await expect(table.step({ kind: 'removeRows' }, { rows: [0, 2] })).rejects.toThrow('at least one row');
  await expect(table.set(1, 1, 'x')).rejects.toThrow('Row 2');
  await table.undo(version);
  await useCases.answerPair(ada, { ...(await table.write()), rows: [0, 1], answer: 'same' });
  const merged = await table.step(
    { kind: 'mergeRows', keys: ['Id'], otherwise: 'lastFilled' },
    { isLinked: true },
  );
  expect(merged.summary).toBe('Merge 2 linked rows into 1 record');
  expect((await gridOf(table)).slice(1)).toEqual(['2|Mary Jones|c|15/02/1985', '3|Ann Lee||unknown']);
});

describe('beside other people', () => {
  test('a step is refused over a write that its author has not seen, and made once for a key', async () => {
    const table = await people();
    const write = await table.write();
    await table.set(0, 2, 'x');
    await expect(table.step({ kind: 'removeRows' }, { ...write, rows: [0] })).rejects.toThrow(
      'since you looked',
    );
    await expect(table.step({ kind: 'fillDown', columns: ['Tags'] }, write)).rejects.toThrow(
      'since you looked',
    );
    expect(await table.step(SPLIT_NAME, write)).toEqual(await table.step(SPLIT_NAME, write));
  });

  test('an edit that was begun before a step is saved, unless the step has touched its cell', async () => {
    const table = await people();
    const { basedOn } = await table.write();
    const view = onlyRow(table, '1');
    await table.step(CONVERT_BORN, { view });
    await table.step({ kind: 'removeRows' }, { view: onlyRow(table, '3') });
    await table.set(0, 2, 'x', { basedOn });
    const cells = [{ columnId: table.columnIds[3], row: 1, value: 'y' }];
    await useCases.setCells(table.person, { ...(await table.write()), basedOn, cells });
    expect((await gridOf(table)).slice(1, 3)).toEqual(['1|Jonh Smith|x|1990-01-31', '2|Mary Jones|c|y']);
    await expect(table.set(0, 3, 'z', { basedOn })).rejects.toThrow('reshaped');
    await expect(table.set(2, 1, 'z', { basedOn })).rejects.toThrow('reshaped');
    await expect(table.set(0, 2, 'z', { basedOn })).rejects.toThrow('first');
  });

  test('renaming and reordering, and their undos, disturb nobody', async () => {
    const table = await people();
    const runId = await table.propose([[], [{ row: 1, after: 'Mary Johns', groupColumns: [0] }]]);
    const { basedOn } = await table.write();
    const rename = await table.step({ kind: 'rename', column: 'Name', to: 'Who' });
    await table.step({ kind: 'reorder', columns: ['Born', 'Who'] });
    await table.undo(rename.version);
    await table.label(0, [right, { kind: 'corrected', value: 'John Smith' }, right, right], { basedOn });
    await table.redo(rename.version);
    await table.decide('accept', runId, 1);
    expect((await gridOf(table)).slice(0, 3)).toEqual([
      'Born|Who|Id|Tags',
      '31/01/1990|John Smith|1|a;b',
      '15/02/1985|Mary Johns|2|c',
    ]);
    const repair = await ada.db.repair.findFirst({ where: { columnId: table.columnIds[1], row: 1 } });
    expect(repair?.groupColumnIds).toEqual([table.columnIds[0]]);
  });

  test('a job, a report and a repair that awaits its verdict follow a split', async () => {
    const table = await people();
    const [cal, dee] = [await table.join('Cal', 'curator'), await table.join('Dee', 'dataUser')];
    await table.join('Val', 'validator');
    const places = { detectors: ANYONE, repairers: ANYONE, validators: ANYONE };
    await startTestJob(table, { cells: [cellsOf(table, [1])], ...places }, 'Names');
    await dee.report(0, 1);
    await dee.report(1, 1, { note: 'Married' });
    await cal.set(0, 1, 'John Smith');
    expect(await routed(table)).toEqual(['Val: validate 1/0', 'Cal: repair 1/1']);
    expect((await preview(table, SPLIT_NAME)).notes).toEqual([
      'The job “Names” will also cover what this adds.',
    ]);
    const { version } = await table.step(SPLIT_NAME);
    const split = await reopened(table);
    expect(await routed(split)).toEqual(['Val: validate 1/0', 'Cal: repair 1/1', 'Cal: repair 2/1']);
    expect((await split.cell(1, 2)).openFlags).toMatchObject([{ author: 'Dee', reason: 'Married' }]);
    await table.undo(version);
    expect(await routed(table)).toEqual(['Val: validate 1/0', 'Cal: repair 1/1']);
  });
});

describe('what cannot follow is named', () => {
  test('a rule keeps its column, also from an undo', async () => {
    const table = await people();
    const { version } = await table.step({ kind: 'duplicate', column: 'Name', into: 'Copy' });
    const [id, name, copy] = (await reopened(table)).columnIds;
    await writeRule(table, { kind: 'dependency', left: [id, name], right: copy }, 'Same');
    await expect(table.step(SPLIT_NAME)).rejects.toThrow('the rule “Same”');
    await expect(table.undo(version)).rejects.toThrow('the rule “Same”');
  });

  test('a step that a later one needs stays, and one that it does not is taken from under it', async () => {
    const table = await people();
    await table.set(0, 1, 'John Smith');
    const removal = await table.step({ kind: 'removeRows' }, { view: onlyRow(table, '1') });
    const split = await table.step(SPLIT_NAME);
    await table.step({ kind: 'formula', column: 'First', formula: 'UPPER([First])' });
    await expect(table.undo(split.version)).rejects.toThrow('the step “Set “First” to');
    for (const _ of [1, 2]) {
      await table.undo(removal.version);
      expect((await table.rows()).map((row) => row[1])).toEqual(['JOHN', 'MARY', 'ANN']);
      await table.redo(removal.version);
      expect((await table.rows()).map((row) => row[1])).toEqual(['MARY', 'ANN']);
    }
  });

  test('one of two changes that a step has made one value of stays', async () => {
    const table = await people();
    const edit = await table.set(0, 0, '01');
    await table.set(0, 1, 'John Smith');
    await table.step({ kind: 'merge', columns: ['Id', 'Name'], separator: ' ', into: 'Both' });
    await expect(table.undo(edit.version)).rejects.toThrow('gone into the step “Merge');
  });

  test('a protected column is not changed, and its parts are protected', async () => {
    const table = await people();
    await table.setColumn(1, { isProtected: true });
    for (const step of [
      { kind: 'formula', column: 'Name', formula: '""' },
      { kind: 'removeColumns', columns: ['Name'] },
      { kind: 'mergeRows', keys: ['Id'] },
    ] satisfies Step[])
      await expect(table.step(step)).rejects.toThrow('A validator must see every change to Name');
    await table.step(SPLIT_NAME);
    expect((await headOf(table)).columns.map(({ isProtected }) => isProtected)).toEqual([
      false,
      true,
      true,
      false,
      false,
    ]);
  });
});

describe('a hidden column', () => {
  const hidden = { hiddenFrom: ['curator' as const] };
  const told = async ({ person, tableId }: TestTable) =>
    JSON.stringify(await useCases.listChangesets(person, { tableId }));

  test('cannot be read, lost or given away by a step', async () => {
    const table = await people();
    const cal = await table.join('Cal', 'curator');
    await table.setColumn(1, hidden);
    await expect(cal.step({ kind: 'formula', column: 'Id', formula: '[Name]' })).rejects.toThrow('no column');
    await expect(cal.step({ kind: 'removeRows' }, { rows: [0] })).rejects.toThrow('sees every column');
    await expect(table.step({ kind: 'formula', column: 'Id', formula: '[Name]' })).rejects.toThrow(
      'give away Name',
    );
    const step: Step = { kind: 'splitRows', column: 'Tags', separator: ';' };
    expect(JSON.stringify(await preview(cal, step))).not.toMatch(/Name|Smith/);
    await cal.step(step);
    expect((await table.rows())[1]).toEqual(['1', 'Jonh Smith', 'b', '31/01/1990']);
  });

  test('hides what is made of it, and its history, even once it has gone', async () => {
    const table = await people();
    const cal = await table.join('Cal', 'curator');
    await table.set(0, 1, 'John Smith');
    await table.step({ kind: 'formula', column: 'Id', formula: 'LEFT([Name], 1)', into: 'Initial' });
    await table.setColumn(1, hidden);
    await expect((await reopened(table)).setColumn(1, {})).rejects.toThrow('made this column from Name');
    await table.step(SPLIT_NAME);
    expect((await gridOf(cal))[0]).toBe('Id|Tags|Born');
    expect(await told(cal)).not.toMatch(/Name|First|Initial|John/);
  });

  test('hides the removed column that it was split from', async () => {
    const table = await people();
    const cal = await table.join('Cal', 'curator');
    await table.step(SPLIT_NAME);
    await (await reopened(table)).setColumn(2, hidden);
    expect((await gridOf(cal))[0]).toBe('Id|First|Tags|Born');
    const first = await useCases.readRows(cal.person, { tableId: table.tableId, at: 1, offset: 0, limit: 1 });
    expect(first.columns.map(({ title }) => title)).toEqual(['Id', 'Tags', 'Born']);
  });
});
