import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { claim, importRows, setUpFile, upload } from '../../testing';
import { deleteDataset, listDatasets, renameDataset, startImport } from '../../use-cases';
import { publishImport, readImportInput } from './publish-import';

const { ada } = await setUpFile();
const file = { table: tableFromRows(['zip'], [['1'], ['2']]), settings: {}, notes: [], setAside: [] };

const start = async (person, datasetId, name = 'Branches') =>
  startImport(person, { uploadId: await upload(person, 'not read'), datasetId, name, settings: {} });

async function claimImport(person, datasetId) {
  const run = await claim(person, (await start(person, datasetId)).runId);
  const input = await readImportInput(person, run);
  return () => publishImport(person, run, input, file);
}

test('a dataset’s admin adds a table to it, which gives nobody a role, and deletes it all', async () => {
  const table = await importRows(ada, [['name'], ['a']], { name: 'Staff' });
  const { datasetId } = table;
  const owner = await table.addMember('Olu', 'admin');
  await (await claimImport(owner, datasetId))();
  await renameDataset(owner, { datasetId, name: 'Company' });
  expect(await listDatasets(owner, {})).toMatchObject([
    {
      name: 'Company',
      tables: [
        { name: 'Staff', rowCount: 1 },
        { name: 'Branches', rowCount: 2 },
      ],
    },
  ]);
  expect(await ada.db.membership.count({ where: { userId: owner.actor.id } })).toBe(1);
  await expect(start(owner, datasetId)).rejects.toThrow('already has a table called “Branches”');

  await deleteDataset(owner, { datasetId });
  expect([await ada.db.table.count(), await ada.db.import.count()]).toEqual([0, 0]);
});

test('a dataset’s admin can neither make a dataset nor add to another, and a curator cannot upload', async () => {
  const [own, other] = [await importRows(ada, [['a'], ['b']]), await importRows(ada, [['a'], ['b']])];
  const owner = await own.addMember('Olu', 'admin');
  await expect(start(owner, undefined)).rejects.toMatchObject({ code: 'forbidden' });
  await expect(start(owner, other.datasetId)).rejects.toMatchObject({ code: 'notFound' });
  await expect(upload(await own.addMember('Cal', 'curator'), 'a')).rejects.toMatchObject({
    code: 'forbidden',
  });
});

test('an import into a dataset that is deleted meanwhile leaves nothing', async () => {
  const { datasetId } = await importRows(ada, [['a'], ['b']]);
  const publish = await claimImport(ada, datasetId);
  await deleteDataset(ada, { datasetId });
  await publish();
  expect(await ada.db.table.count({ where: { name: 'Branches' } })).toBe(0);
});
