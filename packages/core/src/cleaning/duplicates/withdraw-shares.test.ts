import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { importForTeam, named, settle, setUpFile, startTestJob } from '../../testing';
import { answerPair, undoParty } from '../../use-cases';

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
  await undoParty(ada, { factorId, idempotencyKey: randomUUID() });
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
