import { expect, test } from 'vitest';
import { ANYONE, importForTeam, routed, setUpFile, startTestJob } from '../../testing';
import { TOWNS } from '../../testing/test-towns';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();
const { db } = ada;

/** Kim has repaired a cell, and so has a page. */
async function setUp(...roles) {
  const table = await importForTeam(ada, TOWNS);
  const kim = await table.join('Kim', 'curator', ...roles);
  await kim.set(0, 0, 'T0');
  const { id: factorId } = await db.factor.findFirstOrThrow({
    where: { tableId: table.tableId, name: 'Kim' },
  });
  const suspend = (by, isSuspended = true) => useCases.suspendSource(by, { factorId, isSuspended });
  const deactivate = (by) => useCases.setAccess(by, { userId: kim.person.actor.id, isActive: false });
  return { table, kim, suspend, deactivate };
}

test('a manager suspends a curator, who can then only read until reinstated', async () => {
  const { table, kim, suspend } = await setUp();
  const meg = await table.join('Meg', 'manager');
  await suspend(meg.person);
  await expect(kim.set(1, 0, 'T1')).rejects.toThrow('You are suspended in this dataset');
  expect((await useCases.getTable(kim.person, table)).can).toEqual(['browse']);
  const other = await importForTeam(ada, TOWNS);
  const holder = { userId: kim.person.actor.id };
  await useCases.setRoles(other.person, { datasetId: other.datasetId, holder, roles: { curator: true } });
  expect((await useCases.getDataset(kim.person, other)).can).toContain('repair');
  await suspend(meg.person, false);
  await kim.set(1, 0, 'T1');
  expect((await table.cell(1, 0)).value).toBe('T1');
});

test('no suspension can leave a dataset without an admin', async () => {
  const { table, kim, suspend } = await setUp('admin');
  await expect(suspend((await table.join('Meg', 'manager')).person)).rejects.toThrow('Only an admin');
  await expect(suspend(kim.person)).rejects.toThrow('yourself');
  await suspend(ada);
  await expect(useCases.deleteDataset(kim.person, table)).rejects.toThrow('You are suspended');
  await expect(suspend(kim.person, false)).rejects.toThrow('You are suspended');
  await suspend({ ...kim.person, actor: { ...kim.person.actor, isAdmin: true } }, false);
  expect((await useCases.getDataset(kim.person, table)).can).toContain('manage');
});

test.each(['suspend', 'deactivate'])(
  'to %s someone frees their rows and their place in a job',
  async (action) => {
    const { table, kim, ...actions } = await setUp();
    const { tableId } = table;
    await db.task.createMany({ data: [7, 8].map((row) => ({ tableId, row })) });
    expect((await useCases.claimRows(kim.person, table)).rows).toEqual([7, 8]);
    await startTestJob(table, { detectors: ANYONE, repairers: ANYONE, budget: { people: 1 } });
    for (const row of [1, 2]) await table.report(row, 0);
    expect(await routed(table)).toEqual(['Kim: repair 0/1', 'Kim: repair 0/2']);
    await kim.set(1, 0, 'T1');
    const lee = await table.join('Lee', 'curator');

    await actions[action](ada);
    expect(await routed(table)).toEqual(['Lee: repair 0/2']);
    expect((await useCases.claimRows(lee.person, table)).rows).toEqual([7, 8]);
  },
);
