import { expect, test } from 'vitest';
import {
  addPerson,
  cellsOf,
  importRows,
  named,
  settle,
  setUpFile,
  startTestJob,
  tasksOf,
} from '../../testing';
import * as useCases from '../../use-cases';

const { declareKnowledge, getColumnSettings, getDataset, getTeam, listDatasets, saveGroup, setRoles } =
  useCases;
const { ada } = await setUpFile();
const { db } = ada;

async function staff() {
  const header = ['Name', 'Pay', 'Town'];
  const table = await importRows(ada, [header, ['Ann', '10', 'Ely']], { name: 'Staff' });
  const [name, pay, town] = table.columnIds;
  const hidePay = (hiddenFrom) => table.setColumn(1, { hiddenFrom });
  return { table, datasetId: table.datasetId, tableId: table.tableId, name, pay, town, hidePay };
}

test('roles are given and taken singly, and the team shows which come through a group', async () => {
  const { datasetId } = await staff();
  const userId = (await addPerson(ada, 'Bo')).actor.id;
  const inTeam = async () => (await getTeam(ada, { datasetId })).people.find(({ id }) => id === userId);
  const change = (holder, roles) => setRoles(ada, { datasetId, holder, roles });
  expect(await inTeam()).toBeUndefined();
  await change({ userId }, { curator: true, expert: true });
  await change({ userId }, { curator: true });
  await change({ userId }, { expert: false });
  const { groupId } = await saveGroup(ada, { name: 'Audit', memberIds: [userId] });
  await change({ groupId }, { manager: true });
  expect(await inTeam()).toMatchObject({
    roles: ['curator'],
    groupRoles: [{ role: 'manager', group: 'Audit' }],
  });
  await change({ userId }, { curator: false });
  await change({ groupId }, { manager: false });
  expect(await inTeam()).toBeUndefined();
  await expect(change({ userId: 'nobody' }, { curator: true })).rejects.toThrow('no such person');
  await expect(change({ userId, groupId }, { curator: true })).rejects.toThrow('a person or a group');
});

test('outsiders are named only to an admin, and their cost to nobody', async () => {
  const { table, datasetId } = await staff();
  const { id } = (await addPerson(ada, 'Outsider')).actor;
  const manager = await table.addMember('Max', 'manager');
  expect(JSON.stringify(await getTeam(manager, { datasetId }))).not.toContain(id);
  expect((await getTeam(ada, { datasetId })).others.people).toContainEqual({
    id,
    name: 'Outsider',
    email: `${id}@example.com`,
  });
});

test('declared knowledge reads as words, which keep a hidden column’s name and values back', async () => {
  const { table, datasetId, tableId, name, pay, town, hidePay } = await staff();
  const manager = await table.addMember('Max', 'manager');
  const holder = { userId: manager.actor.id };
  const filter = [
    { column: pay, operator: 'atLeast', value: '9000' },
    { column: town, operator: 'is', value: 'Ely' },
  ];
  await declareKnowledge(ada, { holder, selection: { tableId, columnIds: [pay, name, pay], filter } });
  const whole = await declareKnowledge(ada, { holder, selection: { tableId, columnIds: table.columnIds } });
  await hidePay(['manager']);
  const words = async (person) => (await getTeam(person, { datasetId })).knowledge.map(({ cells }) => cells);
  expect(await words(ada)).toEqual([
    'Name and Pay of Staff, where Pay is at least “9000” and Town is “Ely”',
    'All columns of Staff',
  ]);
  await useCases.withdrawKnowledge(ada, whole);
  expect(await words(manager)).toEqual([
    'Name and 1 hidden column of Staff, where Town is “Ely” and a condition on a hidden column holds',
  ]);
});

test('a selection needs columns, all of its own table', async () => {
  const [{ tableId, name }, other] = [await staff(), await staff()];
  const declare = (more) =>
    declareKnowledge(ada, {
      holder: { userId: ada.actor.id },
      selection: { tableId, columnIds: [name], ...more },
    });
  await expect(declare({ columnIds: [] })).rejects.toThrow('at least one column');
  await expect(declare({ columnIds: [other.name] })).rejects.toThrow('no such column');
  await expect(declare({ filter: [{ column: other.name, operator: 'isBlank' }] })).rejects.toThrow(
    'no such column',
  );
});

test('a hidden column is neither named nor counted, unless another role shows it', async () => {
  const { table, datasetId, hidePay } = await staff();
  const reader = await table.addMember('Rae', 'dataUser');
  await hidePay(['dataUser']);
  const seen = async () => [
    (await getDataset(reader, { datasetId })).tables[0].columns.map(({ title }) => title),
    (await listDatasets(reader, {})).map(({ tables }) => tables[0].columnCount),
  ];
  expect(await seen()).toEqual([['Name', 'Town'], [2]]);
  await setRoles(ada, { datasetId, holder: { userId: reader.actor.id }, roles: { curator: true } });
  expect(await seen()).toEqual([['Name', 'Pay', 'Town'], [3]]);
  const [{ columns }] = (await getColumnSettings(ada, { datasetId })).tables;
  expect(columns.map(({ hiddenFrom }) => hiddenFrom)).toEqual([[], ['dataUser'], []]);
});

test('a column that is hidden from one person shows to the rest of their role, and to an admin', async () => {
  const { table, datasetId, hidePay } = await staff();
  const [di, ed] = [await table.join('Di', 'curator', 'expert'), await table.join('Ed', 'curator')];
  const userId = di.person.actor.id;
  const widths = () =>
    Promise.all(
      [di, ed].map(async ({ person }) => (await listDatasets(person, {}))[0].tables[0].columnCount),
    );
  await table.setColumn(1, { hiddenFromPeople: [userId] });
  await hidePay(['dataUser']);
  expect(await widths()).toEqual([2, 3]);
  await expect(di.set(0, 1, '11')).rejects.toThrow('no such column');
  const { tables, people } = await getColumnSettings(ada, { datasetId });
  expect(tables[0].columns[1]).toMatchObject({ hiddenFrom: ['dataUser'], hiddenFromPeople: [userId] });
  expect(people.filter(({ isInTeam }) => isInTeam).map(({ name }) => name)).toEqual(['Di', 'Ed']);

  await expect(table.setColumn(1, { hiddenFromPeople: [ada.actor.id] })).rejects.toThrow('Ada is an admin');
  await expect(table.setColumn(1, { hiddenFromPeople: ['nobody'] })).rejects.toThrow('no such person');
  await setRoles(ada, { datasetId, holder: { userId }, roles: { admin: true } });
  expect(await widths()).toEqual([3, 3]);
});

test('a person is given no task in a column that is hidden from them', async () => {
  const { table } = await staff();
  const [flo, gus] = [await table.join('Flo', 'validator'), await table.join('Gus', 'validator')];
  await startTestJob(table, { cells: [cellsOf(table, [1])], validators: named(flo, gus) });
  const counts = async () => {
    await settle(table);
    return [(await tasksOf(flo)).length, (await tasksOf(gus)).length];
  };
  await table.setColumn(1, { hiddenFromPeople: [flo.person.actor.id] });
  expect(await counts()).toEqual([0, 1]);
  await table.setColumn(1, { hiddenFromPeople: [gus.person.actor.id] });
  expect(await counts()).toEqual([1, 0]);
});

test('every change to who can do what asks for the work to be routed again', async () => {
  const { datasetId, tableId, name } = await staff();
  const userId = (await addPerson(ada, 'Cy')).actor.id;
  const runs = { create: { number: 1, starterId: ada.actor.id } };
  await db.job.create({ data: { datasetId, name: 'Job', definition: {}, runs } });
  const reroutes = async (useCase, input) => {
    const result = await useCase(ada, input);
    expect(
      (await db.run.deleteMany({ where: { datasetId, kind: 'route' } })).count,
      JSON.stringify(input),
    ).toBe(1);
    return result;
  };
  await reroutes(useCases.setRoles, { datasetId, holder: { userId }, roles: { curator: true } });
  await reroutes(useCases.updatePerson, { userId, capacity: 2 });
  await reroutes(useCases.setAbsence, { userId, awayUntil: null });
  await reroutes(useCases.setAccess, { userId, isActive: false });
  const group = await reroutes(useCases.saveGroup, { name: 'Routed', memberIds: [userId] });
  const selection = { tableId, columnIds: [name] };
  await reroutes(
    useCases.withdrawKnowledge,
    await reroutes(useCases.declareKnowledge, { holder: group, selection }),
  );
  await reroutes(useCases.deleteGroup, group);
});
