import { verifyPack } from '@emend/audit';
import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import { exportRecipe } from '../../use-cases';
import { exportedCsv, freeze, importText, packOf, reloadText } from './testing/files';

const { ada } = await setUpFile();

test('a load looks up in the other table as it is now, and undos, exports and the pack keep to that', async () => {
  const table = await importText(ada, 'id,zip\n1,Z1\n');
  const zips = await importRows(
    ada,
    [
      ['zip', 'town'],
      ['Z1', 'Leds'],
    ],
    { datasetId: table.datasetId, name: 'Zips' },
  );
  const copy = await table.step({ kind: 'duplicate', column: 'id', into: 'copy' });
  const [keyIds, valueIds] = zips.columnIds.map((id) => [id]);
  await table.step({
    kind: 'lookUp',
    keys: ['zip'],
    into: ['town'],
    tableId: zips.tableId,
    keyIds,
    valueIds,
  });
  await zips.set(0, 1, 'Leeds');
  await zips.reload(
    [
      ['zip', 'town'],
      ['Z2', 'York'],
    ],
    { mode: 'append' },
  );

  await reloadText(table, 'id,zip\n2,Z2\n', { mode: 'append' });
  await table.undo(copy.version);
  expect(await exportedCsv(table)).toBe('id,zip,town\n1,Z1,Leeds\n2,Z2,York\n');
  expect((await exportRecipe(ada, table)).text).toContain('York');
  await expect(verifyPack(new Blob([await packOf(table, await freeze(table))]))).resolves.toBeDefined();

  await zips.step({ kind: 'removeColumns', columns: ['town'] });
  await expect(reloadText(table, 'id,zip\n2,Z2\n')).rejects.toThrow('Zips no longer has what a step');
});
