import { expect, test } from 'vitest';
import { importForTeam, setUpFile } from '../../testing';
import { BRANCHES, dependency, writeRule } from '../../testing/test-rules';
import { answerDispute, disputeRule, getInbox, getRule, retireRule, saveRule } from '../../use-cases';

const { ada } = await setUpFile();
const [ZIP, CITY] = [0, 1];

/** Eve has written City → Zip, and Cal disputes it. */
async function disputed() {
  const table = await importForTeam(ada, BRANCHES);
  const [eve, flo, cal] = [
    await table.join('Eve', 'expert'),
    await table.join('Flo', 'expert'),
    await table.join('Cal', 'curator'),
  ];
  const ruleId = await writeRule(eve, dependency(table, CITY, ZIP));
  const cells = [{ columnId: table.columnIds[ZIP], row: 0 }];
  const dispute = (changes = {}) =>
    disputeRule(cal.person, { ruleId, number: 1, note: 'A city has many', cells, ...changes });
  const { disputeId } = await dispute();
  const answer = (outcome, answer?) => answerDispute(eve.person, { ruleId, disputeId, outcome, answer });
  const fix = () =>
    saveRule(eve.person, {
      ...table,
      basedOn: { ruleId, number: 1 },
      definition: dependency(table, ZIP, CITY),
    });
  return { table, eve, flo, cal, ruleId, dispute, answer, fix };
}

const inboxOf = async ({ person }) => (await getInbox(person, {})).disputes;

test('a dispute goes to the rule’s author, and its answer to the curator', async () => {
  const { table, eve, flo, cal, ruleId, answer } = await disputed();
  expect(await inboxOf(eve)).toMatchObject([{ ruleName: 'City → Zip', author: 'Cal', outcome: null }]);
  expect([await inboxOf(flo), await inboxOf(cal)]).toEqual([[], []]);
  await expect(answer('kept', ' ')).rejects.toThrow('Say why');
  await answer('kept', 'Not here');
  await expect(answer('retired')).rejects.toThrow('already been answered');
  expect(await inboxOf(eve)).toEqual([]);
  expect(await inboxOf(cal)).toMatchObject([{ outcome: 'kept', answerer: 'Eve', answer: 'Not here' }]);
  await table.set(0, ZIP, 'changed since');
  const { disputes, isRetired } = await getRule(cal.person, { ruleId });
  expect([isRetired, disputes[0].cells]).toMatchObject([false, [{ title: 'Zip', row: 0, value: '47901' }]]);
});

test.each([
  ['is deactivated', (id) => ada.db.user.update({ where: { id }, data: { deactivatedAt: new Date() } })],
  [
    'is no longer an expert',
    (userId) => ada.db.membership.updateMany({ where: { userId }, data: { role: 'dataUser' } }),
  ],
])('it goes to the other experts if the author %s', async (_, leave) => {
  const { eve, flo } = await disputed();
  await leave(eve.person.actor.id);
  expect(await inboxOf(flo)).toHaveLength(1);
});

test('it is in nobody’s inbox from whom the rule is hidden', async () => {
  const { table, eve } = await disputed();
  await table.setColumn(ZIP, { hiddenFrom: ['expert'] });
  expect(await inboxOf(eve)).toEqual([]);
  expect(await inboxOf(table)).toContainEqual(expect.objectContaining({ datasetId: table.datasetId }));
});

test('“fixed” takes a new version, after which the old one cannot be disputed', async () => {
  const { cal, dispute, answer, fix } = await disputed();
  await expect(answer('fixed')).rejects.toThrow('has not changed');
  await fix();
  await answer('fixed');
  expect(await inboxOf(cal)).toMatchObject([{ outcome: 'fixed' }]);
  await expect(dispute()).rejects.toThrow('has changed since');
});

test.each([
  ['in answer', ({ answer }) => answer('retired')],
  ['by itself', ({ eve, ruleId }) => retireRule(eve.person, { ruleId })],
])('retiring the rule %s closes all its disputes', async (_, retire) => {
  const scene = await disputed();
  await scene.dispute();
  await retire(scene);
  expect(await getRule(ada, scene)).toMatchObject({
    isRetired: true,
    disputes: [{ outcome: 'retired' }, { outcome: 'retired' }],
  });
  await expect(scene.dispute()).rejects.toThrow('already been retired');
});

test('a dispute needs a reason, and cells of the rule for as long as any break it', async () => {
  const { table, dispute } = await disputed();
  await expect(dispute({ note: ' ' })).rejects.toThrow('Say what is wrong');
  await expect(dispute({ cells: [] })).rejects.toThrow('Choose the cells');
  await expect(dispute({ cells: [{ columnId: 0, row: 0 }] })).rejects.toThrow('columns that the rule judges');
  await expect(dispute({ cells: [{ columnId: table.columnIds[ZIP], row: 7 }] })).rejects.toThrow('no row 8');
  await table.set(0, ZIP, '47904');
  await expect(dispute({ cells: [] })).resolves.toHaveProperty('disputeId');
});
