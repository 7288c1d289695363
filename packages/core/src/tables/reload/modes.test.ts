import { describe, expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();

const parse = (text: string) => text.split(' ').map((line) => line.split(','));
const show = async (table) => (await table.rows()).map((row) => row.join()).join(' ');
const load = (text: string) => importRows(ada, parse(text));
const append = (table, text: string, more = {}) => table.reload(parse(text), { mode: 'append', ...more });
const update = (table, text: string, more = {}) => table.reload(parse(text), { mode: 'update', ...more });

describe('appending', () => {
  test('adds every row, keeps the fixes, and leaves a missing column empty in the new rows only', async () => {
    const table = await load('id,town,size 1,Leds,9 2,York,8');
    await table.set(0, 1, 'Leeds');
    const [id, town] = table.columnIds;
    const { comparison } = await append(table, 'Town,id,note Bath,3,a Ely,2,b', {
      mapping: [town, id, 'new'],
    });
    expect(await show(table)).toBe('1,Leeds,9, 2,York,8, 3,Bath,,a 2,Ely,,b');
    expect(comparison).toMatchObject({
      rows: { same: 2, changed: 0, added: 2, removed: 0 },
      knownRows: { count: 1, first: [1] },
      suggestedMode: 'update',
    });
    expect((await useCases.listLoads(ada, table)).loads).toMatchObject([
      { rowCount: 2, isInForce: true },
      { isBuiltOn: true },
    ]);
    const { columns, lastFile } = await useCases.getReloadOptions(ada, table);
    expect(columns[1]).toMatchObject({ header: 'town', otherHeaders: expect.arrayContaining(['Town']) });
    expect(lastFile.header).toEqual(['Town', 'id', 'note']);
  });

  test('a file that is in already is refused, by its rows or by its bytes, until it is undone', async () => {
    const table = await load('id,town 1,Leeds 2,York');
    await expect(append(table, 'id,town 2,York 1,Leeds')).rejects.toThrow('in the table already');
    const appended = await append(table, 'id,town 3,Bath');
    const updated = await update(table, 'id,town 3,Bude');
    await expect(append(table, 'id,town 3,Bath')).rejects.toThrow(
      'appended already, as Next.csv (version 2)',
    );
    await table.undo(updated.version);
    await table.undo(appended.version);
    await append(table, 'id,town 3,Bath');
    expect(await show(table)).toBe('1,Leeds 2,York 3,Bath');
  });
});

describe('updating', () => {
  test('changes the rows and columns that the file has, and no others', async () => {
    const table = await load('id,town,a,b,c 1,Leds,1,2,3 2,York,4,5,6 3,Ely,7,8,9');
    await table.set(0, 1, 'Leeds');
    const mapping = table.columnIds.toSpliced(1, 1);
    const { comparison } = await update(table, 'id,a,b,c 4,x,y,z 1,p,q,r', {
      mapping,
      keyColumnIds: undefined,
    });
    expect(await show(table)).toBe('1,Leeds,p,q,r 2,York,4,5,6 3,Ely,7,8,9 4,,x,y,z');
    expect(comparison).toMatchObject({ rows: { changed: 1, added: 1, removed: 0 }, key: [mapping[0]] });
  });

  test('a blank or repeated key updates no row, is flagged, and is not added twice', async () => {
    const table = await load('id,town 1,Leeds 2,York 2,Hull ,Rye 3,Ely');
    const file = 'id,town 1,Bath 1,Bude 2,Looe ,Wick 3,Diss';
    const { comparison } = await update(table, file);
    const after = '1,Leeds 2,York 2,Hull ,Rye 3,Diss 1,Bath 1,Bude 2,Looe ,Wick';
    expect(await show(table)).toBe(after);
    expect(comparison).toMatchObject({ repeatedKeys: { first: [0, 1, 2] }, blankKeys: { first: [3] } });
    expect(await table.cell(7, 0)).toMatchObject({ status: 'flagged' });
    await update(table, file);
    expect(await show(table)).toBe(after);
  });

  test('a new column is not written into one of several rows with the key', async () => {
    const table = await load('id,town 2,York 2,Hull');
    await update(table, 'id,size 2,9', { mapping: [table.columnIds[0], 'new'] });
    expect(await show(table)).toBe('2,York, 2,Hull, 2,,9');
  });

  test('needs a key', async () => {
    const table = await load('id,town 1,Leeds');
    await expect(update(table, 'id,town 1,York', { keyColumnIds: [] })).rejects.toThrow('needs a key');
  });
});

test('a file that would remove most rows is told the mode that fits', async () => {
  const table = await load('id,town 1,Leeds 2,York 3,Ely');
  const suggested = async (text: string) =>
    (await table.reload(parse(text), { isTrial: true })).comparison.suggestedMode;
  expect(await suggested('id,town 4,Bath')).toBe('append');
  expect(await suggested('id,town 4,Bath 1,Leeds')).toBe('update');
  expect(await suggested('id,town 2,York 1,Leeds')).toBe(null);
});

test('undo and redo keep each load on the one that it was built on, and name what is in the way', async () => {
  const table = await load('id,town 1,Leeds');
  await append(table, 'id,town 2,York');
  await update(table, 'id,town 2,Hull');
  await expect(table.undo(2)).rejects.toThrow('First undo Next.csv (version 3).');
  await table.undo(3);
  await table.undo(2);
  await expect(table.redo(3)).rejects.toThrow('First redo Next.csv (version 2).');
  const { version } = await append(table, 'id,town 3,Ely');
  await expect(table.redo(2)).rejects.toThrow(`First undo Next.csv (version ${version}).`);
  await table.undo(version);
  await table.redo(2);
  await table.redo(3);
  expect(await show(table)).toBe('1,Leeds 2,Hull');
});
