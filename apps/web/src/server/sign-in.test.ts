import { useCases } from '@emend/core';
import { importRows } from '@emend/core/testing';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { auth, holderOfToken } from './auth';
import { passwordLinks } from './password-links';
import { LINK_DAYS, MAX_PASSWORD_LENGTH } from './password-rules';
import { SIGN_IN_RATES } from './password-throttle';
import { Browser, PASSWORD } from './testing/browser';
import { setUpSite } from './testing/site';

const site = await setUpSite();
const { admin } = site;
const TRIES = SIGN_IN_RATES.account.points;

/** Hashing is slow on purpose, and these tests try many passwords. */
async function startProcess() {
  site.startProcess();
  const { password } = await auth().$context;
  Object.assign(password, {
    hash: async (text) => text,
    verify: async ({ hash, password }) => hash === password,
  });
}
beforeEach(startProcess);

const statuses = async (count, send) =>
  (await Promise.all(Array.from({ length: count }, (_, at) => send(at)))).map(({ status }) => status).sort();
const from = (at) => ({ 'x-forwarded-for': `192.0.2.${at}` });
const guess = (email, headers?) => new Browser().signIn(email, 'not the password', headers);

function stopClock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
}

describe('guessing', () => {
  test('is counted by account, across processes, whatever the address, spelling or encoding', async () => {
    const { email } = await site.join();
    stopClock();
    expect(await statuses(4, (at) => guess(email, from(at)))).toEqual(Array(4).fill(401));
    await startProcess();
    expect(await statuses(TRIES, (at) => guess(email.toUpperCase(), from(at + 4)))).toEqual([
      ...Array(TRIES - 4).fill(401),
      ...Array(4).fill(429),
    ]);
    const form = new URLSearchParams({ email, password: PASSWORD });
    const refused = await new Browser().send('POST', '/api/auth/sign-in/email', form, {
      'content-type': null,
    });
    expect([refused.status, refused.headers.get('retry-after'), (await refused.json()).message]).toEqual([
      429,
      '300',
      'There have been too many wrong passwords for this account. Try again in 5 minutes.',
    ]);
    vi.setSystemTime(Date.now() + 300_000);
    expect((await new Browser().signIn(email)).status).toBe(200);
  });

  test('does not tell whether an account exists, nor store what was typed', async () => {
    const email = 'nobody@example.test';
    expect(await statuses(TRIES + 1, () => guess(email))).toEqual([...Array(TRIES).fill(401), 429]);
    expect(JSON.stringify(await site.services.db.passwordTries.findMany())).not.toContain('nobody');
    const signUp = (email) =>
      new Browser().post('/api/auth/sign-up/email', { name: 'A', email, password: PASSWORD });
    expect(await statuses(2, (at) => signUp([email, 'ada@example.test'][at]))).toEqual([403, 403]);
  });

  test('locks out neither a browser that the owner has used, nor their link from an admin', async () => {
    const [{ userId, email, browser }, other] = [await site.join(), await site.join()];
    await browser.post('/api/auth/sign-out');
    await statuses(TRIES, () => guess(email));
    expect((await other.browser.signIn(email)).status).toBe(429);
    expect((await browser.signIn(email)).status).toBe(200);
    expect((await guess(email)).status).toBe(429);
    await site.followLink((await admin.call('renewLink', { userId })).link);
    expect((await new Browser().signIn(email)).status).toBe(200);
  });

  test('is slowed in that browser too, and when changing the password', async () => {
    const { email, browser } = await site.join();
    const change = (currentPassword) =>
      browser.post('/api/auth/change-password', {
        currentPassword,
        newPassword: PASSWORD,
        revokeOtherSessions: true,
      });
    await statuses(TRIES - 1, () => change('wrong'));
    expect((await change(PASSWORD)).status).toBe(200);
    expect(await statuses(TRIES + 1, () => change('wrong'))).toEqual([...Array(TRIES).fill(400), 429]);
    expect(await statuses(TRIES + 1, () => browser.signIn(email, 'wrong'))).toEqual([
      ...Array(TRIES).fill(401),
      429,
    ]);
  });

  test('at many accounts is limited by address, and in all if addresses are made up', async () => {
    const { email, browser } = await site.join();
    const rates = { ...SIGN_IN_RATES };
    onTestFinished(() => void Object.assign(SIGN_IN_RATES, rates));
    Object.assign(SIGN_IN_RATES, {
      address: { points: 3, duration: 600 },
      process: { points: 5, duration: 600 },
    });
    await startProcess();
    expect(await statuses(6, (at) => guess(`a${at}@example.test`, from(0)))).toEqual([
      401, 401, 401, 429, 429, 429,
    ]);
    expect(await statuses(4, (at) => guess(`b${at}@example.test`, from(at + 1)))).toEqual([
      401, 401, 429, 429,
    ]);
    expect((await browser.signIn(email)).status).toBe(200);
  });
});

test('a team of 50 signs in at once from one address, each after a slip', async () => {
  const emails = Array.from({ length: 50 }, (_, at) => `team${at}@example.test`);
  const { db } = site.services;
  await db.user.createMany({ data: emails.map((id) => ({ id, name: id, email: id })) });
  await db.account.createMany({
    data: emails.map((id) => ({
      id,
      accountId: id,
      userId: id,
      providerId: 'credential',
      password: PASSWORD,
    })),
  });
  expect(await statuses(50, (at) => guess(emails[at], from(0)))).toEqual(Array(50).fill(401));
  expect(await statuses(50, (at) => new Browser().signIn(emails[at], PASSWORD, from(0)))).toEqual(
    Array(50).fill(200),
  );
});

describe('an invitation', () => {
  const LIFE_MS = LINK_DAYS * 24 * 60 * 60 * 1000;
  const invite = (email) => admin.call('invitePerson', { name: 'Invited', email });

  test('works until its last moment, and then only a new link lets its person in', async () => {
    stopClock();
    const [early, late] = [await invite('early@example.test'), await invite('late@example.test')];
    const standing = async () => ({
      hasPage: (await holderOfToken(late.link.split('/').pop())) !== null,
      isListed: (await useCases.listPeople(site.ada, {})).people.find(({ id }) => id === late.userId).hasLink,
    });
    vi.setSystemTime(Date.now() + LIFE_MS - 1);
    expect(await standing()).toEqual({ hasPage: true, isListed: true });
    expect((await site.followLink(early.link)).status).toBe(200);

    vi.setSystemTime(Date.now() + 2);
    expect(await standing()).toEqual({ hasPage: false, isListed: false });
    expect(await (await site.followLink(late.link)).json()).toMatchObject({ code: 'INVALID_TOKEN' });
    expect((await new Browser().signIn('late@example.test')).status).toBe(401);
    await site.followLink((await passwordLinks.renewLink(site.ada, { userId: late.userId })).link);
    expect((await new Browser().signIn('late@example.test')).status).toBe(200);
  });

  test('is not spent on a password that is too long', async () => {
    const { link } = await invite('long@example.test');
    const longest = 'x'.repeat(MAX_PASSWORD_LENGTH);
    expect(await (await site.followLink(link, `${longest}x`)).json()).toMatchObject({
      code: 'PASSWORD_TOO_LONG',
    });
    expect((await site.followLink(link, longest)).status).toBe(200);
  });
});

describe('revoking', () => {
  test('a person ends all their own sign-ins, in every process, and nobody else’s', async () => {
    const [{ userId, email, browser: desk }, other] = [await site.join(), await site.join()];
    const laptop = new Browser();
    await laptop.signIn(email);
    expect((await desk.post('/internal/call/endSignIns', other)).status).toBe(403);
    await desk.call('endSignIns', { userId });
    expect(await desk.isSignedIn()).toBe(false);
    await startProcess();
    expect([await laptop.isSignedIn(), await other.browser.isSignedIn()]).toEqual([false, true]);
  });

  test('an admin ends someone’s, whose password still works', async () => {
    const { userId, email, browser } = await site.join();
    await admin.call('endSignIns', { userId });
    expect(await browser.isSignedIn()).toBe(false);
    await browser.signIn(email);
    expect(await browser.isSignedIn()).toBe(true);
  });

  test('signing out ends a copy of the cookie too', async () => {
    const { browser } = await site.join();
    const copy = new Browser(new Map(browser.cookies));
    expect(await copy.isSignedIn()).toBe(true);
    await browser.post('/api/auth/sign-out');
    expect(await copy.isSignedIn()).toBe(false);
  });

  test('a sign-in that was in use a moment ago ends on time', async () => {
    const { userId, browser } = await site.join();
    expect(await browser.isSignedIn()).toBe(true);
    await site.services.db.session.updateMany({ where: { userId }, data: { expiresAt: new Date() } });
    expect(await browser.isSignedIn()).toBe(false);
  });

  test('an agent’s key ends when it is replaced or revoked, and a cookie is no key', async () => {
    const { datasetId } = await importRows(site.ada, [['a'], ['1']]);
    const first = await admin.call('registerAgent', {
      datasetId,
      name: 'A',
      does: ['detect'],
      timeoutMinutes: 1,
    });
    const claim = async ({ key }) =>
      (await admin.post('/api/v1/agent/claim', {}, { authorization: `Bearer ${key}` })).status;
    expect(await claim(first)).toBe(200);
    const second = await admin.call('replaceAgentKey', { datasetId, ...first });
    expect([await claim(first), await claim(second)]).toEqual([401, 200]);
    await admin.call('revokeAgentKey', { datasetId, ...first });
    expect([await claim(second), (await admin.post('/api/v1/agent/claim')).status]).toEqual([401, 401]);
  });
});
