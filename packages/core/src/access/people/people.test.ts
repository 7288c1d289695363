import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { addPerson, createTestServices, importRows, setUpFile } from '../../testing';
import {
  deleteGroup,
  getAbsence,
  getDataset,
  invitePerson,
  listChangesets,
  listPeople,
  renewLink,
  saveGroup,
  setAbsence,
  setAccess,
  setRoles,
  updatePerson,
} from '../../use-cases';

const { ada } = await setUpFile();
const { db } = ada;
const tomorrow = new Date(Date.now() + 86_400_000).toISOString();

const listed = async (userId) => (await listPeople(ada, {})).people.find(({ id }) => id === userId);
const addLink = (value, expiresAt = tomorrow) =>
  db.verification.create({ data: { id: randomUUID(), identifier: randomUUID(), value, expiresAt } });
const addSession = (userId) =>
  db.session.create({ data: { id: randomUUID(), token: randomUUID(), userId, expiresAt: tomorrow } });
const addPassword = ({ db, actor: { id } }) =>
  db.account.create({ data: { id, accountId: id, userId: id, providerId: 'credential', password: 'hash' } });

test('an invitation makes an account without a password, once for each address', async () => {
  const { userId } = await invitePerson(ada, { name: ' Ines ', email: ' Ines@Example.test ' });
  expect(await listed(userId)).toMatchObject({
    name: 'Ines',
    email: 'ines@example.test',
    hasPassword: false,
    isAdmin: false,
  });
  await expect(invitePerson(ada, { name: 'Other', email: 'INES@example.test' })).rejects.toThrow(
    'already has',
  );
  await expect(invitePerson(ada, { name: 'Other', email: 'ines' })).rejects.toThrow('not an email address');
  await expect(updatePerson(ada, { userId: ada.actor.id, email: 'ines@example.test' })).rejects.toThrow(
    'already has',
  );
});

test('a new link ends that person’s old one and nobody else’s, and an expired one does not count', async () => {
  const ids = await Promise.all(['A', 'B', 'C'].map(async (name) => (await addPerson(ada, name)).actor.id));
  await Promise.all([addLink(ids[0]), addLink(ids[1]), addLink(ids[2], new Date(0))]);
  await renewLink(ada, { userId: ids[0] });
  expect((await Promise.all(ids.map(listed))).map(({ hasLink }) => hasLink)).toEqual([false, true, false]);
});

test('deactivation ends sessions, links and roles in use, keeps history, and can be taken back', async () => {
  const table = await importRows(ada, [['town'], ['a']]);
  const cal = await table.addMember('Cal', 'curator');
  const userId = cal.actor.id;
  await table.as(cal).set(0, 0, 'b');
  await Promise.all([addLink(userId), addSession(userId), addSession(ada.actor.id)]);

  await setAccess(ada, { userId, isActive: false });
  expect(await listed(userId)).toMatchObject({ isActive: false, hasLink: false });
  expect(await db.session.findMany()).toMatchObject([{ userId: ada.actor.id }]);
  await expect(getDataset(cal, table)).rejects.toMatchObject({ code: 'notFound' });
  await expect(renewLink(ada, { userId })).rejects.toThrow('Reactivate them first');
  expect(JSON.stringify(await listChangesets(ada, table))).toContain('Cal');

  await setAccess(ada, { userId, isActive: true });
  expect((await getDataset(cal, table)).can).toContain('repair');
});

test('becoming an admin, or being reactivated when active, signs nobody out', async () => {
  const userId = (await addPerson(ada, 'Dee')).actor.id;
  await addSession(userId);
  await setAccess(ada, { userId, isAdmin: true, isActive: true });
  expect(await listed(userId)).toMatchObject({ isAdmin: true, isActive: true });
  expect(await db.session.count({ where: { userId } })).toBe(1);
});

test.each([{ isAdmin: false }, { isActive: false }])('%o never takes the last admin', async (change) => {
  const services = await createTestServices();
  try {
    const [one, two] = [await addPerson(services, 'One', true), await addPerson(services, 'Two', true)];
    await expect(setAccess(one, { userId: one.actor.id, ...change })).rejects.toThrow(
      'only admin who can sign in',
    );
    await Promise.all([addPassword(one), addPassword(two)]);
    const outcomes = await Promise.allSettled([
      setAccess(one, { userId: two.actor.id, ...change }),
      setAccess(two, { userId: one.actor.id, ...change }),
    ]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(await services.db.user.count({ where: { isAdmin: true, deactivatedAt: null } })).toBe(1);
  } finally {
    await services.close();
  }
});

test('cost and capacity change one at a time, within bounds', async () => {
  const userId = (await addPerson(ada, 'Eve')).actor.id;
  await updatePerson(ada, { userId, hourlyCost: 42.5, capacity: 3 });
  await updatePerson(ada, { userId, capacity: null });
  expect(await listed(userId)).toMatchObject({ name: 'Eve', hourlyCost: 42.5, capacity: null });
  await expect(updatePerson(ada, { userId, hourlyCost: -1 })).rejects.toThrow('hourly cost');
  await expect(updatePerson(ada, { userId, capacity: 1.5 })).rejects.toThrow('whole number');
  await expect(updatePerson(ada, { userId: 'nobody', capacity: 1 })).rejects.toThrow('no such person');
});

test('people set their own absence and nobody else’s, and it ends by itself', async () => {
  const fay = await addPerson(ada, 'Fay');
  const userId = fay.actor.id;
  await setAbsence(fay, { userId, awayUntil: tomorrow });
  expect(await getAbsence(fay, {})).toEqual({ awayUntil: tomorrow });
  await expect(setAbsence(fay, { userId: ada.actor.id, awayUntil: null })).rejects.toMatchObject({
    code: 'forbidden',
  });
  await expect(setAbsence(fay, { userId, awayUntil: '2001-01-01T00:00:00Z' })).rejects.toThrow('after today');
  await db.user.update({ where: { id: userId }, data: { awayUntil: new Date(0) } });
  expect(await getAbsence(fay, {})).toEqual({ awayUntil: null });
});

test('a group’s roles follow its members in and out, and go with it', async () => {
  const table = await importRows(ada, [['town'], ['a']]);
  const [gil, hal] = [await addPerson(ada, 'Gil'), await addPerson(ada, 'Hal')];
  const canOpen = async () =>
    (await Promise.allSettled([gil, hal].map((person) => getDataset(person, table)))).map(
      ({ status }) => status === 'fulfilled',
    );
  const { groupId } = await saveGroup(ada, { name: 'Sales', memberIds: [gil.actor.id, gil.actor.id] });
  await setRoles(ada, { datasetId: table.datasetId, holder: { groupId }, roles: { validator: true } });
  expect(await canOpen()).toEqual([true, false]);
  await saveGroup(ada, { groupId, name: 'Sales', memberIds: [hal.actor.id] });
  expect(await canOpen()).toEqual([false, true]);
  await expect(saveGroup(ada, { name: 'Sales', memberIds: [] })).rejects.toThrow('already a group');
  await expect(saveGroup(ada, { groupId, name: 'Sales', memberIds: ['x'] })).rejects.toThrow(
    'no such person',
  );
  await deleteGroup(ada, { groupId });
  expect(await canOpen()).toEqual([false, false]);
  await expect(saveGroup(ada, { groupId, name: 'Sales', memberIds: [] })).rejects.toThrow('no such group');
});
