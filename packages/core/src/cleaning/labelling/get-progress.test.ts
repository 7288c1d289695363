import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import { getProgress, getRowToLabel, startRun } from '../../use-cases';

const { ada } = await setUpFile();
const RIGHT = [{ kind: 'right' }, { kind: 'right' }] as const;
const newTable = () =>
  importRows(ada, [['town', 'code'], ...[...'abcdefghijklmn'].map((town) => [town, '1'])]);
/** A letter for each row's proposal, and a dot for none. */
const proposals = (letters: string) => [
  [...letters].flatMap((after, row) => (after === '.' ? [] : { row, after })),
];
const changesOf = async (id: string) => (await ada.db.run.findUnique({ where: { id } })).changedCount;

test('the estimate adds up the columns, and belongs to the method that gave it', async () => {
  const table = await newTable();
  await table.propose(proposals('A'), undefined, [{ errorsLeft: 1.5 }, { errorsLeft: 2 }]);
  expect(await getProgress(ada, table)).toMatchObject({ errorsLeft: 3.5, curve: [{ proposalCount: 1 }] });
  await startRun(ada, { ...table, method: 'raha-baran' });
  expect(await getProgress(ada, table)).toMatchObject({ errorsLeft: null, curve: [] });
  await table.propose(proposals('AB'));
  expect(await getProgress(ada, table)).toMatchObject({ errorsLeft: null, curve: [{ proposalCount: 2 }] });
});

test('the curve has the newest run at each number of labels that still stand', async () => {
  const table = await newTable();
  await table.propose(proposals('A'));
  for (const row of [10, 11]) {
    await table.label(row, RIGHT);
    await table.propose(proposals('AB'));
  }
  await table.undo();
  await table.propose(proposals('ABC'));
  expect((await getProgress(ada, table)).curve).toEqual([
    { labelCount: 0, flagCount: 1, proposalCount: 1, sureCount: 0 },
    { labelCount: 1, flagCount: 3, proposalCount: 3, sureCount: 0 },
  ]);
});

test('a run counts the proposals added, dropped or changed outside labelled rows, against its own method', async () => {
  const table = await newTable();
  expect(await changesOf(await table.propose(proposals('AB.DE.')))).toBeNull();
  await startRun(ada, { ...table, method: 'raha-baran' });
  expect(await changesOf(await table.propose(proposals('ZZZZZZ')))).toBeNull();
  await startRun(ada, { ...table, method: 'joint' });
  await table.label(4, RIGHT);
  await table.label(5, RIGHT);
  expect(await changesOf(await table.propose(proposals('A.CX.F')))).toBe(3);
});

test('labels stop paying, and may start again', async () => {
  const table = await newTable();
  const levelledOff = [];
  for (let row = 3; row < 14; row++) {
    await table.label(row, RIGHT);
    await table.propose(proposals(row < 13 ? 'AB' : 'ABC'));
    levelledOff.push((await getProgress(ada, table)).hasLevelledOff);
  }
  expect(levelledOff.slice(-3)).toEqual([false, true, false]);
});

test('a doubt shows wherever its cell does, until its row is saved in sight of it', async () => {
  const table = await newTable();
  const reason = 'You corrected this value elsewhere';
  const raise = () => table.propose([], undefined, [{}, { doubts: [{ row: 2, reason }] }]);
  const shown = async () => [
    (await getProgress(ada, table)).doubts,
    (await getRowToLabel(ada, { ...table, row: 2 })).cells.map(({ doubt }) => doubt),
    (await table.cell(2, 1)).doubt,
  ];
  const open = [[{ row: 2, position: 1, columnTitle: 'code', reason }], [null, reason], reason];
  const settled = [[], [null, null], null];

  await table.label(2, RIGHT);
  await raise();
  await table.label(2, RIGHT);
  expect(await shown()).toEqual(open);
  await table.label(2, RIGHT, { settles: [table.columnIds[1]] });
  await table.label(2, RIGHT);
  await raise();
  expect(await shown()).toEqual(settled);
  await table.undo();
  await table.undo();
  expect(await shown()).toEqual(open);
  await table.withdraw(2);
  expect(await shown()).toEqual(settled);
});
