import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { PART_BYTES } from '../../platform/parts';
import { importRows, setUpFile } from '../../testing';
import { getTable } from '../../use-cases';
import { loadFindings } from './stored-findings';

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

test('findings too large for a row are stored in parts, and one that goes while they are read is noticed', async () => {
  const table = await importRows(ada, [['x'], ['a'], ['b']]);
  const reason = randomBytes(2 * PART_BYTES).toString('base64');
  const runId = await table.propose([[{ row: 1, after: 'c', reason }]]);
  const place = { runId, columnId: table.columnIds[0] };
  expect(await ada.db.findings.count({ where: place })).toBe(3);
  expect((await loadFindings(ada.db, place)).proposals.reasonAt(0) === reason).toBe(true);
  await ada.db.findings.deleteMany({ where: { ...place, part: 1 } });
  expect((await loadFindings(ada.db, place)) === null).toBe(true);
});
