import { expect, test } from 'vitest';
import { importForTeam, setUpFile } from '../../testing';
import { listReports } from '../../use-cases';

const { ada } = await setUpFile();

const file = (...towns: string[]) => [['Id', 'Town'], ...towns.map((town, row) => [`${row}`, town])];

test('a report of a value that was taken back is replaced only by a file that changes its cell', async () => {
  const table = await importForTeam(ada, file('a', 'b'));
  const dee = await table.join('Dee', 'dataUser');
  const outcome = async () => (await listReports(dee.person, {}))[0].outcome;
  const edit = await table.set(0, 1, 'wrong');
  await dee.report(0, 1);
  await table.undo(edit.version);
  expect(await outcome()).toBe('repaired');
  await table.reload(file('a', 'c'));
  expect(await outcome()).toBe('repaired');
  const load = await table.reload(file('d', 'c'));
  expect(await outcome()).toBe('replaced');
  await table.undo(load.version);
  expect(await outcome()).toBe('repaired');
});
