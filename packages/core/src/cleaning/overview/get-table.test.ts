import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import { getTable } from '../../use-cases';

const { ada } = await setUpFile();
const rows = [['town', 'size'], ...Array.from({ length: 9 }, (_, row) => ['Ely', `${row}`])];

test('each person is told of their own last write', async () => {
  const table = await importRows(ada, rows);
  const other = await table.join('Ben', 'curator');
  expect((await getTable(other.person, table)).ownWrite).toBeNull();
  await other.set(0, 0, 'Rye');
  const { version } = await other.set(1, 1, '10');
  await table.set(2, 0, 'Rye');
  expect((await getTable(other.person, table)).ownWrite).toEqual({ version, columnId: table.columnIds[1] });
});

test('in a crowd, pages look less often, and read the profiles again only after their own writes', async () => {
  const table = await importRows(ada, rows);
  const looks = [await getTable(ada, table)];
  for (let row = 0; row < 7; row++) {
    await (await table.join(`Person ${row}`, 'curator')).set(row, 0, 'Rye');
    looks.push(await getTable(ada, table));
  }
  const [few, crowd] = [looks.slice(0, 6), looks.slice(6)];
  expect(new Set(few.map(({ profileStamp }) => profileStamp)).size).toBe(few.length);
  expect(crowd.map(({ pollMs }) => pollMs)).toEqual([3500, 4000]);
  expect(crowd[1].profileStamp).toBe(crowd[0].profileStamp);
  await table.set(8, 0, 'Rye');
  expect((await getTable(ada, table)).profileStamp).not.toBe(crowd[1].profileStamp);
});
