import { expect, test } from 'vitest';
import { importRows, setUpFile, type TestTable, upload } from '../../testing';
import { addReference, BRANCHES } from '../../testing/test-rules';
import { cancelRun, getRun, startReload, startRun } from '../../use-cases';

const { ada } = await setUpFile();

async function reloadOf({ person, tableId, columnIds }: TestTable) {
  const reload = { mapping: columnIds, keyColumnIds: [] };
  return startReload(person, { tableId, uploadId: await upload(person, 'not read'), settings: {}, reload });
}

test('only someone who could have started a run can cancel it', async () => {
  const table = await importRows(ada, BRANCHES);
  const reference = await addReference(table, 'Postcodes', BRANCHES);
  const [curator, expert] = [await table.addMember('Cy', 'curator'), await table.addMember('Eve', 'expert')];
  const cases = [
    { run: await reloadOf(table), refused: [curator, expert], allowed: ada },
    { run: await reloadOf(reference.as(expert)), refused: [curator], allowed: expert },
    { run: await startRun(ada, table), refused: [expert], allowed: curator },
  ];
  for (const { run, refused, allowed } of cases) {
    for (const person of refused) {
      await expect(cancelRun(person, run)).rejects.toMatchObject({ code: 'forbidden' });
      expect((await getRun(person, run)).state).toBe('queued');
    }
    await cancelRun(allowed, run);
    expect((await getRun(ada, run)).state).toBe('cancelled');
  }
});

test('cancelling an import that has ended leaves the next file alone', async () => {
  const table = await importRows(ada, BRANCHES);
  const first = await ada.db.run.findFirstOrThrow({ where: { tableId: table.tableId, kind: 'import' } });
  const next = await reloadOf(table);
  await cancelRun(ada, { runId: first.id });
  expect((await getRun(ada, next)).state).toBe('queued');
});
