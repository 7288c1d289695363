import { readTable } from '@emend/formats';
import { expect, test } from 'vitest';
import { recallSettings } from './recall-settings';

async function recall(bytes: string | Buffer, ...earlier) {
  const open = async () =>
    (async function* () {
      yield Buffer.from(bytes);
    })();
  const read = async (settings) => readTable(await open(), { settings }).catch((error) => error);
  const imports = earlier.map(([settings, ...header], index) => ({
    fileName: `file ${index}`,
    settings,
    header,
  }));
  return recallSettings(imports, { detected: await read({}), read, open });
}

const UNDER_GROUPS = [{ headerLine: 2 }, 'id', 'name', 'town'];

test('the first earlier import that gives most of its header again is used', async () => {
  const other = [{ separator: '|' }, 'a', 'b'];
  expect(await recall('Who,Who,Where\nid,name,city\n1,Acme,Hull\n', other, UNDER_GROUPS)).toMatchObject({
    fileName: 'file 1',
    settings: { headerLine: 2 },
    reading: { table: { header: ['id', 'name', 'city'] } },
  });
});

test.each([
  ['another table', 'a,b,c\n1,2,3\n4,5,6\n'],
  ['the same table with no line above its header', 'id,name,town\n1,Acme,Hull\n2,Bolt,York\n'],
  ['a file that detection reads the same way', 'Stock\nid,name,town\n1,Acme,Hull\n'],
  ['a file that the settings cannot read', 'id,name,town\n'],
])('nothing is recalled for %s', async (_, file) => {
  expect(await recall(file, UNDER_GROUPS)).toBeUndefined();
});

test('a legacy encoding is recalled, but not once the source has moved to UTF-8, however far down that shows', async () => {
  const earlier = [{ encoding: 'windows-1250' }, 'id', 'name'];
  const top = `id,name\n${'1,Acme\n'.repeat(100)}`;
  const legacy = await recall(Buffer.from(`${top}2,\xA3ada\n`, 'latin1'), earlier);
  expect(legacy.reading.table.columns[1].values).toEqual(['Acme', 'Łada']);
  expect(await recall(`${top}2,Łada\n`, earlier)).toBeUndefined();
});
