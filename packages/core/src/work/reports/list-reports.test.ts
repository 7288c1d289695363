import { expect, test } from 'vitest';
import { ANYONE, importForTeam, named, routed, setUpFile, startTestJob } from '../../testing';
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

test('a report names who has its cell, wherever that is in their task', async () => {
  const table = await importForTeam(ada, file('a', 'b'));
  const dee = await table.join('Dee', 'dataUser');
  await table.join('Sam', 'curator');
  await dee.report(1, 1);
  await startTestJob(table, { detectors: named('joint'), repairers: [...named('joint'), ...ANYONE] });
  const joint = [[], [0, 1].map((row) => ({ row, after: 'x' }))];
  expect(await routed(table, { joint })).toEqual(['Sam: repair 1/0,1']);
  expect(await listReports(dee.person, {})).toMatchObject([{ row: 1, holder: 'Sam' }]);
});
