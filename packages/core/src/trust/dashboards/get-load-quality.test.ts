import { expect, test } from 'vitest';
import { fixInBulk, importForTeam, setUpFile, writeRule } from '../../testing';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();

test('each load has its figures, less the columns that are hidden, and an undone one has none', async () => {
  const rows = [
    ['id', 'town', 'pay'],
    ['1', ' Ashby', ' 5'],
    ['2', 'Brill', ''],
  ];
  const table = await importForTeam(ada, rows);
  for (const column of [1, 2]) await fixInBulk(table, column, { kind: 'spaces', where: 'ends' });
  await writeRule(table, { kind: 'required', column: table.columnIds[2] });
  await table.reload([...rows, ['3', ' Corfe', ' 7'], ['4', '', '']]);
  const loadedAt = await table.version();
  await table.set(3, 2, '9');
  const figures = async (person) =>
    (await useCases.getLoadQuality(person, { tableId: table.tableId })).map((load) => [
      load.rowCount,
      load.fixedCount,
      load.neededCount,
      load.blankCount,
      load.brokenCount,
    ]);
  expect(await figures(ada)).toEqual([
    [2, 0, 2, 1, 1],
    [4, 2, 1, 3, 1],
  ]);

  const manager = await table.addMember('Max', 'manager');
  await table.setColumn(2, { hiddenFrom: ['manager'] });
  expect(await figures(manager)).toEqual([
    [2, 0, 1, 0, 0],
    [4, 1, 0, 1, 0],
  ]);
  await table.undo(loadedAt);
  expect(await figures(ada)).toHaveLength(1);
});
