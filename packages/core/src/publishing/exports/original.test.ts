import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { sha256Of, unpack } from '@emend/audit/testing';
import { FORMAT_NAMES, readTable, writeTable } from '@emend/formats';
import { rowAt, tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { importForTeam, setUpFile, takeStep } from '../../testing';
import { getDownloadOptions } from '../../use-cases';
import { csvOf, exported, exportedRows, freeze, importText, reloadText } from '../releases/testing/files';

const { ada } = await setUpFile();
const SHOP = await readFile('packages/formats/src/testing/samples/shop.xlsx');

const read = (bytes, settings = {}) => readTable(Readable.from([bytes]), { settings });
const importFile = async (text, settings = {}) =>
  importForTeam(ada, [[]], { ...(await read(text, settings)), text });
const download = async (table, input = {}) =>
  buffer((await exported(table, { format: 'original', ...input })).file);
const allXml = async (workbook) => Object.values(await unpack(workbook)).join();

test('a workbook comes back with its repair, its formulas and its other sheet', async () => {
  const table = await importFile(SHOP, { sheet: 'Sales' });
  await table.set(1, 0, 'Honey');
  const workbook = await download(table);
  const { sheets, table: sales } = await read(workbook, { sheet: 'Sales' });
  expect([sheets, rowAt(sales, 1)[0]]).toEqual([['Sales', 'Staff'], 'Honey']);
  expect(await allXml(workbook)).toContain('B5*C5');
});

test('a workbook that may have macros comes back under the extension that keeps them', async () => {
  const table = await importFile(SHOP, { sheet: 'Sales' });
  await ada.db.upload.updateMany({
    where: { imports: { some: { tableId: table.tableId } } },
    data: { name: 'shop.xlsm' },
  });
  const { type, file } = await exported(table, { format: 'original' });
  expect(type).toEqual({ extension: 'xlsm', mediaType: 'application/vnd.ms-excel.sheet.macroEnabled.12' });
  expect(await allXml(await buffer(file))).toContain('macroEnabled');
  expect(await getDownloadOptions(ada, table)).toMatchObject({ isXlsm: true });
  const others = [{ format: 'xlsx' }, { view: { search: 'tea' } }, { content: 'changes' }, { allText: true }];
  for (const input of others) {
    const other = await exported(table, { format: 'original', ...input });
    expect(other.type.extension).toBe('xlsx');
    expect(await allXml(await buffer(other.file))).not.toContain('macroEnabled');
  }
});

test('a workbook that was loaded over other columns comes back with its own, each in its place', async () => {
  const shop = await read(SHOP, { sheet: 'Sales' });
  const { header } = shop.table;
  const table = await importText(
    ada,
    csvOf([
      ['gone', ...header.toReversed()],
      ['x', ...header],
    ]),
  );
  const mapping = table.columnIds.slice(1).toReversed();
  await table.reload([[]], { mapping, keyColumnIds: [] }, { ...shop, text: SHOP });
  expect(await download(table)).toEqual(SHOP);
});

test('a column that the file lacks comes last once it is filled, and other formats go by the grid', async () => {
  const table = await importText(ada, 'note,id,size\n,A,1\n');
  const [, id, size] = table.columnIds;
  await reloadText(table, 'size,id\n1,A\n', { mapping: [size, id], keyColumnIds: [id] });
  await table.set(0, 2, '2');
  expect(`${await download(table)}`).toBe('size,id\n2,A\n');
  expect(`${await download(table, { format: 'csv' })}`).toBe('note,id,size\n,A,2\n');
  await table.set(0, 0, 'Late');
  expect(`${await download(table)}`).toBe('size,id,note\n2,A,Late\n');
  const cora = await table.join('Cora', 'curator');
  await table.setColumn(2, { hiddenFrom: ['curator'] });
  expect(`${await download(cora)}`).toBe('id,note\nA,Late\n');
});

test('the rest of a workbook goes only to those who could have it in an audit pack', async () => {
  const table = await importFile(SHOP, { sheet: 'Sales' });
  const [cora, dan] = [await table.join('Cora', 'curator'), await table.join('Dan', 'dataUser')];
  const { releaseId } = await freeze(table);
  const xmlFor = async (who, input = {}) => allXml(await download(who, input));
  expect(await xmlFor(cora)).toContain('Ines');
  expect(await xmlFor(dan, { releaseId })).toContain('Ines');
  expect(await xmlFor(dan)).not.toMatch(/Ines|Staff/);

  const filtered = await xmlFor(cora, { view: { search: 'tea' } });
  expect(filtered).toContain('Tea');
  expect(filtered).not.toMatch(/Ines|Jam|Sales in May/);

  await table.setColumn(0, { hiddenFrom: ['curator'] });
  for (const input of [{}, { releaseId }]) expect(await xmlFor(cora, input)).not.toMatch(/Ines|Tea|item/);
});

test('a column that is hidden in another sheet’s table keeps the whole workbook back', async () => {
  const sales = await importFile(SHOP, { sheet: 'Sales' });
  const file = { ...(await read(SHOP, { sheet: 'Staff' })), text: SHOP };
  const staff = await importForTeam(ada, [[]], { ...file, name: 'Staff', datasetId: sales.datasetId });
  const cora = await sales.join('Cora', 'curator');
  await staff.setColumn(1, { hiddenFrom: ['curator'] });
  expect(await allXml(await download(cora))).not.toContain('31000');
  expect(await allXml(await download(sales))).toContain('31000');
});

test('a CSV comes back in its own dialect, and in UTF-8 if its encoding lacks a character', async () => {
  const latin = (text) => Buffer.from(text, 'latin1');
  const table = await importFile(latin('name;tel\r\nZoé;+44 20\r\nRené;2\r\n'), { encoding: 'windows-1252' });
  await table.set(1, 1, '=1+1');
  expect((await exported(table, { format: 'original' })).type.mediaType).toContain('windows-1252');
  expect(await download(table)).toEqual(latin('name;tel\r\nZoé;+44 20\r\nRené;=1+1\r\n'));
  expect(`${await download(table, { disarmChanges: true })}`).toMatch(/;\+44 20\r\n.*;"?'=1\+1/);
  expect(`${await download(table, { format: 'csv' })}`).toBe('name,tel\nZoé,+44 20\nRené,=1+1\n');

  await table.set(1, 0, 'Łukasz');
  await expect(download(table, { view: { search: 'ukasz' } })).rejects.toMatchObject({
    field: 'asUtf8',
    message: expect.stringContaining('row 2 of “name”'),
  });
  expect(`${await download(table, { asUtf8: true })}`).toContain('Zoé;+44 20\r\nŁukasz;');
});

test('a repair that its type cannot hold is named as the grid has it, and can go as text', async () => {
  const lines = await importFile(Buffer.from('{"id":"a","n":1}\n{"id":"b","n":2}\n'));
  const table = await importFile(await download(lines, { format: 'parquet' }));
  await table.set(1, 1, 'two');
  await expect(download(table, { view: { search: 'two' } })).rejects.toMatchObject({
    field: 'misfitsAsText',
    message: expect.stringContaining('“two” in row 2 of “n”'),
  });
  expect(rowAt((await read(await download(table, { misfitsAsText: true }))).table, 1)).toEqual(['b', 'two']);
});

test('each version goes by its own file, whatever the order of its rows and columns', async () => {
  const table = await importText(ada, 'id,size\nA,1\nB,2\n');
  const text = Buffer.from('{"size":null,"id":"B"}\n{"size":"1","id":"A"}\n');
  const [id, size] = table.columnIds;
  await table.reload([[]], { mapping: [size, id] }, { ...(await read(text)), text });
  const { version } = await table.set(0, 0, 'C');
  await reloadText(table, 'id,size\nA,3\n');
  const objects = `${await download(table, { at: version })}`.trim().split('\n');
  expect(objects.map((line) => JSON.parse(line))).toEqual([
    { id: 'B', size: null },
    { id: 'C', size: '1' },
  ]);
  expect(await getDownloadOptions(ada, { tableId: table.tableId, at: version })).toMatchObject({
    format: 'jsonl',
  });
  expect(await getDownloadOptions(ada, table)).toMatchObject({ format: 'csv', separator: ',' });
});

test('a release of version 0.1 is all text, as are the lists and what is asked for so', async () => {
  const table = await importText(ada, 'id,size\nA,1\n');
  const { releaseId } = await freeze(table);
  const { id, naming, ...release } = await ada.db.release.findUniqueOrThrow({ where: { id: releaseId } });
  const old = await ada.db.release.create({
    data: { ...release, name: 'Old', naming: { tableName: naming.tableName, people: naming.people } },
  });
  for (const format of FORMAT_NAMES) {
    const plain = await buffer(await writeTable(tableFromRows(['id', 'size'], [['A', '1']]), { format }));
    expect(await download(table, { format, releaseId: old.id })).toEqual(plain);
    expect(await download(table, { format, allText: true })).toEqual(plain);
  }
  // Of the files that version 0.1 wrote. How a workbook is compressed is up to Node.
  expect(sha256Of(await allXml(await download(table, { format: 'xlsx', releaseId: old.id })))).toBe(
    '787ee0c15ada9a283b3895b614fdc97ac472bf037aa06ee421bacb299045b588',
  );
  expect(sha256Of(await download(table, { format: 'parquet', releaseId: old.id }))).toBe(
    'ec3597a717200c836a92adfff52f63a3f3737621c0c99cfc9fb739aaa3e3e6fb',
  );
  expect(`${await download(table, { format: 'jsonl', releaseId })}`).toBe('{"id":"A","size":1}\n');
  await table.set(0, 1, '2');
  expect(`${await download(table, { format: 'jsonl', content: 'changes' })}`).toContain('"Now":"2"');
});

test('a workbook keeps the rest through a step on values, and once reshaped holds nothing that was removed', async () => {
  const table = await importFile(SHOP, { sheet: 'Sales' });
  const { header, columns } = (await read(SHOP, { sheet: 'Sales' })).table;
  const agrees = async (workbook) => {
    const { table: back } = await read(workbook, { sheet: (await read(workbook)).sheets?.[0] });
    const rows = Array.from({ length: back.rowCount }, (_, row) => rowAt(back, row));
    expect([back.header, ...rows]).toEqual(await exportedRows(table));
  };
  await takeStep(table, { kind: 'formula', column: header[1], formula: `[${header[1]}] & " each"` });
  await takeStep(table, { kind: 'rename', column: header[2], to: 'Cost' });
  await agrees(await download(table));
  expect(await allXml(await download(table))).toContain('Staff');

  await takeStep(table, { kind: 'removeColumns', columns: [header[0]] });
  await agrees(await download(table));
  expect(await allXml(await download(table))).not.toMatch(new RegExp(`Staff|${columns[0].values[0]}`));
  expect(await getDownloadOptions(ada, table)).toMatchObject({ rest: 'never' });
});

test('JSON lines follow the steps, and the columns that those only moved keep their types', async () => {
  const table = await importFile(Buffer.from('{"n":1,"zip":"007","tags":"a;b","size":2}\n'), {
    format: 'jsonl',
  });
  await takeStep(table, { kind: 'splitRows', column: 'tags', separator: ';' });
  await takeStep(table, { kind: 'formula', column: 'size', formula: '[size] & " kg"' });
  await takeStep(table, { kind: 'rename', column: 'zip', to: 'code' });
  await takeStep(table, { kind: 'reorder', columns: ['tags'] });
  expect(`${await download(table)}`).toBe(
    '{"tags":"a","n":1,"code":"007","size":"2 kg"}\n{"tags":"b","n":1,"code":"007","size":"2 kg"}\n',
  );
});
