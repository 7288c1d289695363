import { expect, test } from 'vitest';
import { ANYONE, importForTeam, named, settle, setUpFile, startTestJob } from '../../testing';
import { getReliability } from '../../use-cases';

const { ada } = await setUpFile();

test('what a program found in a file goes with its undo, and comes back with its redo', async () => {
  const table = await importForTeam(ada, [
    ['Id', 'Town'],
    ['1', 'a'],
  ]);
  const flagCount = async () => {
    await settle(table, { raha: [[], [{ row: 0 }]] });
    return (await getReliability(ada, table)).sources.find(({ name }) => name === 'Raha')?.flagCount;
  };
  await startTestJob(table, { detectors: named('raha'), repairers: ANYONE });
  expect(await flagCount()).toBe(1);
  const { version } = await table.reload([
    ['Id', 'Town'],
    ['1', 'b'],
  ]);
  expect(await flagCount()).toBe(2);
  await table.undo(version);
  expect(await flagCount()).toBe(1);
  await table.redo(version);
  expect(await flagCount()).toBe(2);
});
