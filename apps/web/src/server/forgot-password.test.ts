import { startMailServer } from '@emend/core/testing/receivers';
import { runCourier } from '@emend/core/worker';
import { afterAll, expect, test, vi } from 'vitest';
import { Browser } from './testing/browser';
import { setUpSite } from './testing/site';

const { admin, services, logged, startProcess, followLink, join } = await setUpSite();
const { db } = services;
const server = await startMailServer();
const settings = { smtpUrl: server.smtpUrl, mailFrom: 'emend@example.test' };
const stop = new AbortController();
const courier = runCourier(services.connect(settings), stop.signal);
afterAll(async () => {
  stop.abort();
  await Promise.all([courier, server.close()]);
});

const forgot = (email: string) => new Browser().send('POST', '/internal/forgot-password', email);
const mailsTo = (email: string) => server.mails.filter(({ to }) => to.includes(email));
async function linksTo(email: string, count = 1) {
  await vi.waitUntil(() => mailsTo(email).length === count, { timeout: 60_000 });
  return mailsTo(email).map(({ text }) => /^https:\S+/m.exec(text)[0]);
}

test('with no mail server, the admin passes links on, and nobody can ask for one', async () => {
  startProcess();
  expect(await admin.call('invitePerson', { name: 'Al', email: 'al@example.test' })).toMatchObject({
    mailedTo: null,
  });
  expect([(await forgot('ada@example.test')).status, await db.event.count()]).toEqual([409, 0]);
});

test('an invitation is mailed, and its token is in no row or log', async () => {
  startProcess(settings);
  const { link, mailedTo } = await admin.call('invitePerson', { name: 'Bo', email: 'bo@example.test' });
  expect(await linksTo(mailedTo)).toEqual([link]);
  const kept = [
    await db.event.findMany(),
    await db.delivery.findMany(),
    await db.verification.findMany(),
    logged,
  ];
  expect(JSON.stringify(kept)).not.toContain(link.split('/').pop());
  expect((await followLink(link)).status).toBe(200);
});

test('a link that went to a mistyped address ends when that is corrected', async () => {
  startProcess(settings);
  const { link, userId } = await admin.call('invitePerson', { name: 'Cy', email: 'wrong@example.test' });
  await admin.call('updatePerson', { userId, email: 'cy@example.test' });
  expect((await followLink(link)).status).toBe(400);
});

test('every address gets the same answers, and only an active person with a password gets links', async () => {
  startProcess();
  const [gone, member] = [await join(), await join()];
  await admin.call('setAccess', { userId: gone.userId, isActive: false });
  await admin.call('invitePerson', { name: 'Di', email: 'di@example.test' });
  startProcess(settings);
  const others = ['nobody@example.test', 'di@example.test', gone.email];
  for (const email of [...others, member.email.toUpperCase()]) {
    const answers = [];
    for (const _ of Array(4)) answers.push(await forgot(email));
    expect([answers.map(({ status }) => status), await answers[0].text()]).toEqual([
      [200, 200, 200, 429],
      'null',
    ]);
  }
  const links = await linksTo(member.email, 3);
  expect(others.flatMap(mailsTo)).toEqual([]);
  const tokens = await db.verification.findMany({ where: { value: member.userId } });
  expect(tokens.map(({ expiresAt }) => +expiresAt <= Date.now() + 3600_000)).toEqual([true, true, true]);

  expect((await followLink(links[0], 'a new long password')).status).toBe(200);
  expect((await followLink(links[1])).status).toBe(400);
  expect(await member.browser.isSignedIn()).toBe(false);
  expect((await new Browser().signIn(member.email, 'a new long password')).status).toBe(200);
});
