import { verifyPack } from '@emend/audit';
import { expect, test } from 'vitest';
import { freeze, importText, packOf, reloadText } from '../../publishing/releases/testing/files';
import { setUpFile } from '../../testing';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();

const NEXT = 'id,town\n4,Rye\n3,Bude\n2,Hull\n1,Leeds\n';
const towns = async (table) => (await table.rows()).map(([, town]) => town).join();
const list = ({ person, tableId }, more = {}) =>
  useCases.listConflicts(person, { tableId, limit: 10, ...more });
const kept = async (table) => (await list(table)).conflicts.map(({ kept }) => kept);
const choose = async (table, choices) =>
  useCases.settleConflicts(table.person, { ...(await table.write()), ...choices });
const at = (table, row, keep) => ({ columnId: table.columnIds[1], row, keep });

/** The next file mends the first fix, and changes two others and a confirmed cell. */
async function decided() {
  const table = await importText(ada, 'id,town\n1,Leds\n2,Yrok\n3,Bth\n4,Ely\n');
  for (const [row, town] of ['Leeds', 'York', 'Bath', 'Ely'].entries()) await table.set(row, 1, town);
  return table;
}

test('a trial, the load and a past load list the same conflicts, by pages', async () => {
  const table = await decided();
  const trial = await reloadText(table, NEXT, { isTrial: true });
  const before = await list(table, { trialId: trial.id });
  expect(before.conflicts).toMatchObject([
    { row: 1, key: '2', title: 'town', oldSource: 'Yrok', ours: 'York', newSource: 'Hull', kept: null },
    { row: 2, oldSource: 'Bth', ours: 'Bath', newSource: 'Bude' },
    { row: 3, oldSource: 'Ely', ours: 'Ely', newSource: 'Rye' },
  ]);
  expect([(await list(table)).total, trial.comparison.decided.lapsed]).toEqual([0, 3]);
  const { version, id } = await reloadText(table, NEXT);
  expect((await list(table)).conflicts).toEqual(before.conflicts);
  const { next } = await list(table, { limit: 1 });
  expect(await list(table, { after: next, limit: 1 })).toMatchObject({ total: 3, conflicts: [{ row: 2 }] });
  await expect(list(table, { trialId: id })).rejects.toThrow('not a trial');
  await reloadText(table, NEXT);
  expect((await list(table)).total).toBe(0);
  expect((await list(table, { loadVersion: version })).conflicts).toEqual(before.conflicts);
});

test('a choice is the chooser’s, can be changed and undone, and carries to the next file', async () => {
  const table = await decided();
  await reloadText(table, NEXT);
  const cy = await table.join('Cy', 'curator');
  await choose(cy, { cells: [at(table, 1, 'source')] });
  const all = await choose(cy, { all: 'ours' });
  expect(all.summary).toBe('Kept our value in 2 cells that changed at source');
  expect([await towns(table), await kept(table)]).toEqual([
    'Ely,Bath,Hull,Leeds',
    ['source', 'ours', 'ours'],
  ]);
  expect(await table.cell(1, 1)).toMatchObject({ status: 'confirmed' });
  expect(JSON.stringify((await table.cell(2, 1)).history)).toContain('Cy');
  await expect(choose(cy, { all: 'ours' })).rejects.toThrow('nothing left');
  await cy.undo(all.version);
  expect([await towns(table), await kept(table)]).toEqual(['Rye,Bude,Hull,Leeds', ['source', null, null]]);
  await choose(cy, { cells: [at(table, 1, 'ours')] });
  await reloadText(table, NEXT);
  expect(await towns(table)).toBe('Rye,Bude,York,Leeds');
  await expect(verifyPack(new Blob([await packOf(table, await freeze(table))]))).resolves.toMatchObject({
    fingerprint: expect.any(String),
  });
});

test('what is chosen beforehand is recorded with the load, and undone apart from it', async () => {
  const table = await decided();
  const { version } = await reloadText(table, NEXT, {
    choices: { all: 'ours', cells: [at(table, 2, 'source')] },
  });
  expect([await towns(table), await kept(table)]).toEqual([
    'Ely,Bude,York,Leeds',
    ['ours', 'source', 'ours'],
  ]);
  await expect(verifyPack(new Blob([await packOf(table, await freeze(table))]))).resolves.toMatchObject({
    fingerprint: expect.any(String),
  });
  await table.undo(version - 1);
  expect(await towns(table)).toBe('Leeds,York,Bath,Ely');
  await useCases.redoChangeset(ada, { ...(await table.write()), version: version - 1 });
  expect(await towns(table)).toBe('Ely,Bude,York,Leeds');
  await table.undo(version);
  expect(await towns(table)).toBe('Rye,Bude,Hull,Leeds');
});

test('a choice overwrites nothing that its chooser has not seen, and is only for a conflict', async () => {
  const table = await decided();
  const { version: basedOn } = await reloadText(table, NEXT);
  await table.set(1, 1, 'Hove');
  await expect(choose(table, { all: 'ours', basedOn })).rejects.toThrow('got to town in row 2 first');
  await expect(choose(table, { cells: [at(table, 0, 'ours')] })).rejects.toThrow('town in row 1 is not');
  await choose(table, { all: 'ours' });
  expect(await kept(table)).toEqual(['other', 'ours', 'ours']);
});

test('a hidden column’s conflicts are neither listed nor settled, and a hidden key is not shown', async () => {
  const table = await decided();
  await reloadText(table, NEXT);
  const cy = await table.join('Cy', 'curator');
  await table.setColumn(0, { hiddenFrom: ['curator'] });
  expect((await list(cy)).conflicts.map(({ key }) => key)).toEqual(['', '', '']);
  await table.setColumn(1, { hiddenFrom: ['curator'] });
  expect((await list(cy, { loadVersion: 6 })).total + (await list(cy)).total).toBe(0);
  await expect(choose(cy, { all: 'ours' })).rejects.toThrow('nothing left');
  await expect(choose(cy, { cells: [at(table, 1, 'ours')] })).rejects.toThrow('no such column');
});
