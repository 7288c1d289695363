import { afterAll, beforeEach, expect, test } from 'vitest';
import { useCases } from '../../index';
import { announce } from '../../platform/events/announce';
import { failRun } from '../../platform/runs/lease';
import { importForTeam, named, settle, setUpFile, startTestJob } from '../../testing';
import { startMailServer } from '../../testing/receivers';
import { dispatchEvents } from '../deliveries/dispatch-events';
import { deliverAll, makeDue } from '../testing/deliver';
import { queueDigests } from './queue-digests';

const { services: unmailed, ada } = await setUpFile();
const server = await startMailServer();
afterAll(server.close);
const settings = { smtpUrl: server.smtpUrl, mailFrom: 'emend@example.test' };
const services = unmailed.connect(settings);
const { db } = services;

beforeEach(async () => {
  await db.dataset.deleteMany();
  await db.event.deleteMany();
  server.mails.length = 0;
  server.answer = async () => null;
});

const addressOf = ({ person }) => `${person.actor.id}@example.com`;
const newTable = (name = 'Parcels') =>
  importForTeam(ada, [['town', 'salary'], ...Array(4).fill(['Leds', '9100'])], { name });
const log = async () => (await useCases.getMailServer(ada, {})).log;

/** The mail that is due now. */
async function collect() {
  await Promise.all([queueDigests(services), queueDigests(services)]);
  await deliverAll(services);
  return server.mails.splice(0);
}

test('with no mail server and no webhook, a write makes one event and nothing is delivered', async () => {
  const table = await newTable();
  await (await table.join('Dana', 'dataUser')).report(0, 0);
  const before = await db.event.count();
  await table.set(0, 0, 'Leeds');
  expect(await db.event.count()).toBe(before + 1);
  await failRun(unmailed, await table.claimRun('clean'), 'It broke.');
  await deliverAll(unmailed);
  expect([await db.delivery.count(), await db.event.count({ where: { isDispatched: false } })]).toEqual([
    0, 0,
  ]);
});

test('a reporter hears once of reports that are settled together, and not of their own repairs', async () => {
  const table = await newTable();
  const dana = await table.join('Dana', 'dataUser', 'curator');
  for (const row of [0, 1, 2, 3]) await dana.report(row, 0);
  await table.set(0, 0, 'Leeds');
  await table.judge(1, 0, 'right');
  await dana.set(2, 0, 'Mine');
  await table.undo((await table.set(3, 0, 'Oops')).version);
  const [mail, ...others] = await collect();
  expect([mail.to, mail.subject, others]).toEqual([
    [addressOf(dana)],
    'What came of your reports in “Parcels”',
    [],
  ]);
  expect(mail.text.match(/^- .*/gm).sort()).toEqual([
    '- “Leds” in “town” was found to be right',
    '- “Leds” in “town” was repaired, and is now “Leeds”',
  ]);

  await (await table.join('Val', 'validator')).judge(0, 0, 'accept');
  expect(await collect()).toEqual([]);
  await table.set(3, 0, 'Hull');
  expect(await collect()).toMatchObject([{ text: expect.stringContaining('is now “Hull”') }]);
});

test.each([
  ['the column is hidden from them', (table) => table.setColumn(1, { hiddenFrom: ['dataUser'] })],
  ['they have left the dataset', (_, { actor }) => db.membership.deleteMany({ where: { userId: actor.id } })],
  ['they are deactivated', (_, { actor }) => useCases.setAccess(ada, { userId: actor.id, isActive: false })],
  ['they want none', (_, person) => useCases.setMailChoices(person, { digest: 'daily', muted: ['reports'] })],
])('mail that is waiting is not sent once %s', async (_, change) => {
  const table = await newTable();
  const dana = await table.join('Dana', 'dataUser');
  await dana.report(0, 1);
  await table.set(0, 1, '1900');
  await dispatchEvents(services);
  expect(await log()).toMatchObject([{ state: 'waiting' }]);
  await change(table, dana.person);
  expect([await collect(), await log()]).toMatchObject([[], [{ state: 'dropped' }]]);
});

test('new tasks come as one digest, no oftener than chosen, and without those that are done', async () => {
  const table = await newTable();
  const [cora, dana] = [await table.join('Cora', 'curator'), await table.join('Dana', 'dataUser')];
  await useCases.setMailChoices(dana.person, { digest: 'never', muted: ['reports'] });
  await startTestJob(table, { detectors: named(dana), repairers: named(cora) }, 'Towns');
  async function give(...cells) {
    for (const [row, column] of cells) await dana.report(row, column);
    await settle(table);
  }
  const age = () => db.task.updateMany({ data: { createdAt: new Date(0) } });
  const nextDay = () => db.mailbox.updateMany({ data: { digestedAt: new Date(Date.now() - 25 * 3600_000) } });

  await give([0, 0], [1, 0], [2, 0]);
  expect(await collect()).toEqual([]);
  await age();
  await queueDigests(services);
  await cora.set(0, 0, 'Leeds');
  await settle(table);
  expect(await collect()).toMatchObject([
    {
      to: [addressOf(cora)],
      subject: 'You have 2 new tasks in Emend',
      text: expect.stringContaining('- 2 to repair in “town” of “Parcels”, for “Towns”'),
    },
  ]);

  await give([0, 1]);
  await age();
  expect(await collect()).toEqual([]);
  await nextDay();
  expect(await collect()).toMatchObject([{ subject: 'You have 1 new task in Emend' }]);
  await nextDay();
  expect(await collect()).toEqual([]);

  await give([1, 1]);
  await age();
  await queueDigests(services);
  await cora.set(1, 1, '1900');
  expect(await collect()).toEqual([]);
  expect((await log()).find(({ kind }) => kind === 'tasks.given').state).toBe('dropped');
});

test('a run that fails after every write is mailed once a day, with its reason', async () => {
  const table = await newTable();
  for (const _ of [1, 2]) await failRun(services, await table.claimRun('clean'), 'It ran out of memory.');
  expect(await collect()).toMatchObject([
    {
      to: [addressOf(table)],
      subject: 'A run failed in “Parcels”',
      text: expect.stringContaining('out of memory'),
    },
  ]);
});

test('a reason goes only to an owner who sees every column', async () => {
  const table = await newTable();
  const owners = [await table.join('Cora', 'curator'), await table.join('Eve', 'expert')];
  await table.setColumn(1, { hiddenFrom: ['curator'] });
  const held = {
    kind: 'load.held',
    tableId: table.tableId,
    facts: { reason: 'changed' },
    detail: 'No salary.',
  };
  await announce(db, ...owners.map(({ person }) => ({ ...held, ownerId: person.actor.id })));
  const quotes = (await collect()).map(({ to, text }) => [to[0], text.includes('salary')]);
  expect(Object.fromEntries(quotes)).toEqual({ [addressOf(owners[0])]: false, [addressOf(owners[1])]: true });
});

test('a name stays text in the subject, the headers and the body', async () => {
  const table = await newTable('é <b>\r\nBcc: x@example.test\r\n.\r\n=?utf-8?B?aGk=?=');
  await announce(db, { kind: 'run.failed', tableId: table.tableId, ownerId: ada.actor.id, facts: {} });
  const [{ to, subject, text, headerNames }] = await collect();
  expect(subject).toBe('A run failed in “é <b> Bcc: x@example.test . = ?utf-8?B?aGk= ?=”');
  expect(text).toContain('“é <b> Bcc: x@example.test . =?utf-8?B?aGk=?=”');
  expect([to, headerNames.includes('bcc')]).toEqual([[addressOf(table)], false]);
});

test('a refusal for now is retried under one Message-ID, and one for good is not', async () => {
  const fail = () => announce(db, { kind: 'run.failed', ownerId: ada.actor.id, facts: {} });
  const refuse = (responseCode) => () =>
    Promise.reject(Object.assign(new Error('Its words'), { responseCode }));
  await fail();
  server.answer = refuse(451);
  const [first] = await collect();
  server.answer = async () => null;
  await makeDue(services);
  const [[second], [{ id, state }]] = [await collect(), await log()];
  expect([first.id, second.id, state]).toEqual([`<${id}@example.test>`, first.id, 'sent']);

  await fail();
  server.answer = refuse(554);
  await collect();
  expect((await log())[0]).toMatchObject({
    state: 'failed',
    outcome: 'The mail server refused the message. It answered 554.',
  });
});

test('the admin’s test says what is wrong, and no password goes unencrypted to a server elsewhere', async () => {
  async function outcomeWith(changes) {
    await useCases.testMailServer(ada, {});
    await deliverAll({
      ...services,
      mail: { ...services.mail, server: { ...services.mail.server, ...changes } },
    });
    return (await log())[0].outcome;
  }
  expect(await outcomeWith({})).toBe('The mail server took it.');
  expect(await outcomeWith({ auth: { user: 'emend', pass: 'wrong' } })).toContain('user name or password');
  const { signIns } = server;
  // The settings that any host but loopback gets.
  expect(await outcomeWith({ requireTLS: true, ignoreTLS: false })).toContain('offers no encryption');
  expect([server.signIns, server.mails.length]).toEqual([signIns, 1]);
});
