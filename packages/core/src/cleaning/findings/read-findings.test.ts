import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import { getTable } from '../../use-cases';

const { ada } = await setUpFile();

test('pages keep the last run while a large one is read, and take a small one at once', async () => {
  const rows = Array.from({ length: 20_000 }, () => ['a']);
  const table = await importRows(ada, [['x'], ...rows]);
  const shown = async () => (await getTable(ada, table)).runId;
  const first = await table.propose([[{ row: 0, after: 'b' }]]);
  expect(await shown()).toBe(first);
  const large = await table.propose([rows.map((_, row) => ({ row, after: 'b' }))]);
  expect(await getTable(ada, table)).toMatchObject({ runId: first, run: { isActive: true } });
  await expect.poll(shown).toBe(large);
  const small = await table.propose([]);
  expect(await shown()).toBe(small);
});
