import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claim, importForTeam, named, settle, setUpFile, startTestJob } from '../../testing';
import {
  answerPair,
  findDuplicates,
  linkMatches,
  listChangesets,
  previewUndoChangeset,
  undoSource,
} from '../../use-cases';
import { readLinks } from './links';
import { publishMatches } from './matches';

const { ada } = await setUpFile();

const newTable = () => importForTeam(ada, [['Pay'], ['48'], [''], ['']]);
const answer = ({ person, tableId }, rows, answer = 'same') =>
  answerPair(person, { tableId, rows, answer, idempotencyKey: randomUUID() });
const pays = async (table) => (await table.rows()).flat();

test('undoing a link takes back a value that followed a later repair', async () => {
  const table = await newTable();
  await table.set(0, 0, '48');
  const link = await answer(table, [0, 1]);
  await table.set(0, 0, '480');
  expect(await pays(table)).toEqual(['480', '480', '']);
  await table.undo(link.version);
  expect(await pays(table)).toEqual(['480', '', '']);
});

test.each(['link', 'source'])(
  'undoing a fill’s %s takes back the values that followed, as its preview says',
  async (which) => {
    const table = await newTable();
    const changes = { source: await table.set(0, 0, '48'), link: await answer(table, [0, 1]) };
    await answer(table, [1, 2]);
    expect(await pays(table)).toEqual(['48', '48', '48']);
    const { version } = changes[which];
    const { changed } = await previewUndoChangeset(ada, { tableId: table.tableId, version });
    expect(changed.map(({ row, before, after }) => [row, before, after]).sort()).toEqual([
      [1, '48', ''],
      [2, '48', ''],
    ]);
    await table.undo(version);
    expect(await pays(table)).toEqual(['48', '', '']);
  },
);

test('a fill goes when its source is undone, unless somebody has found it right', async () => {
  const table = await newTable();
  const source = await table.set(0, 0, '48');
  await answer(table, [0, 1]);
  await answer(table, [0, 2]);
  await table.set(2, 0, '48');
  await table.undo(source.version);
  expect(await pays(table)).toEqual(['48', '', '48']);
});

test('a fill goes when its source is withdrawn', async () => {
  const table = await newTable();
  await (await table.join('Kim', 'curator')).set(0, 0, '480');
  await answer(table, [0, 1]);
  const { id: factorId } = await ada.db.factor.findFirstOrThrow({
    where: { tableId: table.tableId, name: 'Kim' },
  });
  await undoSource(ada, { factorId, idempotencyKey: randomUUID() });
  expect(await pays(table)).toEqual(['48', '', '']);
});

test('a fill from a shared value goes with it', async () => {
  const table = await importForTeam(ada, [['Pay'], [''], ['48'], ['']]);
  await answer(table, [0, 1]);
  await table.set(1, 0, '480');
  await answer(table, [0, 2]);
  expect((await table.cell(2, 0)).history[0].reason).toContain('Filled from row 1');
  await answer(table, [0, 1], 'different');
  expect(await pays(table)).toEqual(['', '480', '']);
});

test('a shared value does not outlive its link under later work, or when the word for it is undone', async () => {
  for (const value of ['changed', 'other']) {
    const table = await newTable();
    await table.set(0, 0, '48');
    await answer(table, [0, 1]);
    await table.set(0, 0, 'changed');
    const later = await table.set(1, 0, value);
    await answer(table, [0, 1], 'different');
    await table.undo(later.version);
    expect((await pays(table))[1], value).toBe('');
  }
});

test('parting rows leaves a program’s flag on the blank, and its repair from a row that was never linked', async () => {
  const table = await newTable();
  await startTestJob(table, { detectors: named('raha') });
  await settle(table, { raha: [[{ row: 1 }]] });
  await startTestJob(table, { repairers: named('baran') });
  await settle(table, { baran: [[{ row: 2, after: '48', twinRow: 0 }]] });
  await table.set(0, 0, '48');
  await answer(table, [0, 1]);
  await answer(table, [0, 1], 'different');
  expect(await pays(table)).toEqual(['48', '', '48']);
  expect((await table.cell(1, 0)).status).toBe('flagged');
});

/** Links these pairs as one change, as accepting the finder's matches does. */
async function linkAll(table, pairs) {
  await findDuplicates(table.person, table);
  const run = await claim(ada, (await table.queuedRun('dedupe')).id);
  await publishMatches(ada, run, {
    matches: pairs.map((rows) => ({ rows, probability: 0.9, reason: 'Alike' })),
    questions: [],
  });
  return linkMatches(ada, { ...(await table.write()), foundAt: run.version });
}
const groups = async (table) =>
  (await readLinks(ada, { id: table.tableId, version: await table.version() })).groups(
    new Uint8Array(3).fill(1),
  );

test('undoing a linking parts the rest of a group that one row had left, and takes back what they shared', async () => {
  const table = await newTable();
  const { version } = await linkAll(table, [
    [0, 2],
    [1, 2],
  ]);
  await answer(table, [0, 2], 'different');
  await table.set(0, 0, '480');
  const linked = [await groups(table), await pays(table)];
  expect(linked).toEqual([[[0, 1]], ['480', '480', '']]);
  expect(await previewUndoChangeset(ada, { ...table, version })).toMatchObject({
    changed: [{ row: 1, before: '480', after: '' }],
  });
  await table.undo(version);
  expect([await groups(table), await pays(table)]).toEqual([[], ['480', '', '']]);
  await table.redo(version);
  expect([await groups(table), await pays(table)]).toEqual(linked);
});

test('a redo neither links rows that were said to differ, nor shares a value between rows that have parted', async () => {
  const table = await newTable();
  const link = await linkAll(table, [
    [0, 2],
    [1, 2],
  ]);
  const edit = await table.set(0, 0, '480');
  for (const { version } of [edit, link]) await table.undo(version);
  await answer(table, [0, 1], 'different');
  await expect(table.redo(link.version)).rejects.toThrow('rows 1 and 2, which were said to differ');
  await table.redo(edit.version);
  expect(await pays(table)).toEqual(['480', '', '']);
});

test('once every link is undone, no row keeps a value that was written in another', async () => {
  const row = fc.nat(2);
  const step = fc.oneof(
    fc.record({ kind: fc.constant('set'), row, value: fc.constantFrom('48', '49', '') }),
    fc.record({ kind: fc.constantFrom('same', 'same', 'different'), row }),
    fc.record({ kind: fc.constant('undo'), back: fc.nat(3) }),
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 10 }), async (steps) => {
    const table = await newTable();
    for (const { kind, row, value, back } of steps) {
      const acts = {
        set: () => table.set(row, 0, value),
        undo: async () => table.undo(Math.max(2, (await table.version()) - back)),
      };
      await (acts[kind]?.() ?? answer(table, [row, (row + 1) % 3], kind)).catch((error) =>
        expect(error.code).toBe('conflict'),
      );
    }
    const { changesets } = await listChangesets(ada, { ...table, kind: 'link' });
    for (const { version, canUndo } of changesets.toReversed()) if (canUndo) await table.undo(version);
    for (const [row, value] of (await pays(table)).entries()) {
      const { history } = await table.cell(row, 0);
      const own = history.filter(
        ({ isUndone, reason, kind }) => !isUndone && !reason && ['applied', 'confirmed'].includes(kind),
      );
      expect([row === 0 ? '48' : '', ...own.map(({ value }) => value)]).toContain(value);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 6 });
});

test('the redo of a link fills no blank that was there before its undo', async () => {
  const table = await newTable();
  await table.set(0, 0, '48');
  const keptBlank = await table.set(1, 0, '');
  const link = await answer(table, [0, 1]);
  await table.undo(keptBlank.version);
  await table.undo(link.version);
  await table.redo(link.version);
  expect(await pays(table)).toEqual(['48', '', '']);
});

test('a shared value outlasts the undo of a later edit, though a load has changed its source', async () => {
  const file = (pay: string) => [
    ['Id', 'Pay'],
    ['1', pay],
    ['2', '48'],
  ];
  const table = await importForTeam(ada, file('48'));
  await answer(table, [0, 1]);
  await table.set(0, 1, '480');
  await table.reload(file('50'));
  const { version } = await table.set(1, 1, '7');
  await table.undo(version);
  expect(await pays(table)).toEqual(['1', '50', '2', '480']);
});
