import { randomUUID } from 'node:crypto';
import { useCases } from '@emend/core';
import { createTestServices, importRows, rolesByDataset } from '@emend/core/testing';
import { recoverAccount } from '@emend/database';
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { auth, holderOfToken } from './auth';
import { SIGN_IN_RATES } from './password-throttle';
import { explainProblem } from './sign-on/problems';
import { CODE_RATE } from './sign-on/second-factor';
import { readSignOn } from './sign-on/settings';
import { Browser, ORIGIN, PASSWORD } from './testing/browser';
import { CLIENT } from './testing/client';
import { appCode, newKey, startProvider } from './testing/provider';
import { setUpSite } from './testing/site';

const { services, admin, ada, logged, startProcess, followLink, join } = await setUpSite();
const { db } = services;
const provider = await startProvider(ORIGIN);
afterAll(provider.stop);

beforeEach(() => {
  const settings = { ...CLIENT, EMEND_OIDC_ISSUER: provider.issuer, EMEND_PASSWORDS: '' };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  provider.faults = {};
  startProcess();
});

const locationOf = (response: Response, base = ORIGIN) => new URL(response.headers.get('location'), base);

/** Follows the redirects as far as the provider's last, and gives the path on Emend that it leads to. */
async function visitProvider(browser: Browser, next = '/'): Promise<string> {
  let url = locationOf(await browser.get(`/api/auth/provider?${new URLSearchParams({ next })}`));
  const cookies = new Map<string, string>();
  while (url.origin !== ORIGIN) {
    const headers = { cookie: [...cookies.values()].join('; ') };
    const response = await fetch(url, { redirect: 'manual', headers });
    for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);
    url = locationOf(response, url.origin);
  }
  return url.pathname + url.search;
}

async function signOn(claims, { next = '/', at = provider } = {}) {
  at.claims = claims;
  const browser = new Browser();
  const path = await visitProvider(browser, next);
  const end = path.startsWith('/api/') ? locationOf(await browser.get(path)) : new URL(path, ORIGIN);
  const email = (await browser.isSignedIn()) ? (await browser.call('getAccount')).email : undefined;
  return { browser, end, email, error: end.searchParams.get('error') };
}

const identity = (email = `${randomUUID()}@example.test`, more = {}) => ({
  sub: randomUUID(),
  email,
  email_verified: true,
  ...more,
});
const refused = (error: string) => ({ email: undefined, error });
const listed = async (userId: string) =>
  (await admin.call('listPeople')).people.find(({ id }) => id === userId);

describe('the provider', () => {
  test('a verified address ties an invited person once, and after that only the subject counts', async () => {
    const email = 'ines@example.test';
    const { userId, link } = await admin.call('invitePerson', { name: 'Ines', email });
    for (const email_verified of [false, 'false', undefined])
      expect(await signOn(identity(email, { email_verified }))).toMatchObject(refused('unverified'));

    const ines = identity('Ines@Example.test');
    const first = await signOn(ines, { next: '/datasets?a=b' });
    expect([first.email, first.end.searchParams.get('next')]).toEqual([email, '/datasets?a=b']);
    expect((await followLink(link)).status).toBe(400);
    expect(await db.account.findMany({ where: { userId } })).toMatchObject([
      { accountId: `${provider.issuer} ${ines.sub}`, accessToken: null, idToken: null },
    ]);
    expect((await signOn({ ...ines, email: 'ada@example.test' })).email).toBe(email);
    expect((await signOn({ sub: ines.sub })).email).toBe(email);

    const heir = identity(email);
    expect(await signOn(heir)).toMatchObject(refused('taken'));
    await admin.call('untieIdentity', { userId });
    expect([await first.browser.isSignedIn(), (await signOn(heir)).email]).toEqual([false, email]);
  });

  test('the same subject at another issuer is a stranger, and claims may come in the token', async () => {
    const [{ email }, other] = [await join(), await join()];
    const known = identity(email);
    expect((await signOn(known)).email).toBe(email);
    const at = await startProvider(ORIGIN, { claimsInToken: true });
    onTestFinished(at.stop);
    vi.stubEnv('EMEND_OIDC_ISSUER', at.issuer);
    expect(await signOn({ sub: known.sub }, { at })).toMatchObject(refused('unverified'));
    const claims = identity(other.email, { email_verified: undefined, xms_edov: true });
    at.faults['/me'] = { status: 200, body: { sub: claims.sub } };
    expect((await signOn(claims, { at })).email).toBe(other.email);
  });

  test('strangers, lookalikes and the deactivated stay out', async () => {
    await admin.call('invitePerson', { name: 'Kim', email: 'kim@example.test' });
    const [tied, untied] = [await join(), await join()];
    const known = identity(tied.email);
    await signOn(known);
    const count = await db.user.count();
    for (const { userId } of [tied, untied]) await admin.call('setAccess', { userId, isActive: false });
    expect(await signOn(identity(undefined, { groups: ['unmapped'] }))).toMatchObject(refused('uninvited'));
    expect(await signOn(identity('\u212aim@example.test'))).toMatchObject(refused('unverified'));
    expect(await signOn(known)).toMatchObject(refused('deactivated'));
    expect(await signOn(identity(untied.email))).toMatchObject(refused('deactivated'));
    expect(await db.user.count()).toBe(count);
  });

  test('nobody becomes the first admin through it', async () => {
    const fresh = await createTestServices();
    onTestFinished(fresh.close);
    startProcess({ databaseUrl: fresh.settings.databaseUrl });
    expect(await signOn(identity())).toMatchObject(refused('uninvited'));
    expect(await fresh.db.user.count()).toBe(0);
  });

  test('a mapped group gives an account and its roles, and takes back only what it gave', async () => {
    const { datasetId } = await importRows(ada, [['a'], ['1']]);
    const group = { name: 'Stewards', providerGroup: 'cn=data,dc=example', memberIds: [] };
    const { groupId } = await admin.call('saveGroup', group);
    await useCases.setRoles(ada, { datasetId, holder: { groupId }, roles: { curator: true } });
    const person = identity(undefined, { name: 'Gil', groups: ['other', group.providerGroup] });
    expect(await signOn({ ...person, email_verified: false })).toMatchObject(refused('unverified'));
    const { browser } = await signOn(person);
    const { id: userId, ...made } = await db.user.findUnique({ where: { email: person.email } });
    expect(made).toMatchObject({ name: 'Gil', isAdmin: false });
    const roles = async () =>
      (await rolesByDataset(db, { id: userId, name: 'Gil', isAdmin: false })).get(datasetId).sort();
    await useCases.setRoles(ada, { datasetId, holder: { userId }, roles: { validator: true } });
    await admin.call('saveGroup', { ...group, groupId, name: 'Renamed' });
    expect(await roles()).toEqual(['curator', 'validator']);
    expect(await browser.call('listDatasets')).toHaveLength(1);

    provider.faults['/me'] = { status: 503 };
    expect(await signOn(person)).toMatchObject(refused('down'));
    expect(await roles()).toEqual(['curator', 'validator']);
    provider.faults = {};
    await signOn({ ...person, groups: undefined });
    expect(await roles()).toEqual(['validator']);
    await signOn({ ...person, groups: group.providerGroup });
    expect(await roles()).toEqual(['curator', 'validator']);
    await admin.call('saveGroup', { ...group, groupId, providerGroup: '' });
    expect(await roles()).toEqual(['validator']);

    await admin.call('saveGroup', { ...group, groupId, memberIds: [userId] });
    await signOn(person);
    await signOn({ ...person, groups: [] });
    expect(await roles()).toEqual(['curator', 'validator']);
  });

  test('whatever goes wrong there ends on the sign-in page, with words for it', async () => {
    const person = identity((await join()).email);
    const discovery = '/.well-known/openid-configuration';
    const { d, p, q, dp, dq, qi, ...otherKey } = newKey();
    const cases = [
      ['down', { [discovery]: { status: 503 } }],
      ['wrong_issuer', { [discovery]: { status: 200, body: { issuer: 'https://other.example' } } }],
      ['invalid_code', { '/token': { status: 401 } }],
      ['unable_to_get_user_info', { '/token': { status: 200, body: { access_token: 'with no ID token' } } }],
      ['unable_to_get_user_info', { '/jwks': { status: 200, body: { keys: [otherKey] } } }],
      ['unable_to_get_user_info', { '/me': { status: 200, body: { ...person, sub: 'another' } } }],
    ] as const;
    for (const [error, faults] of cases) {
      provider.faults = faults;
      expect(await signOn(person)).toMatchObject({ ...refused(error), end: { pathname: '/sign-in' } });
    }
    provider.faults = {};
    const cancelled = await signOn(undefined, { next: '/people' });
    expect([cancelled.error, cancelled.end.searchParams.get('next')]).toEqual(['access_denied', '/people']);
    expect((await signOn(person)).email).toBe(person.email);
    expect(logged.join()).not.toContain(CLIENT.EMEND_OIDC_CLIENT_SECRET);
    expect(explainProblem('constructor')).toContain('did not work');
  });

  test('its answer works once, in the browser that asked, and leads to no other site', async () => {
    provider.claims = identity((await join()).email);
    const [asker, other] = [new Browser(), new Browser()];
    const path = await visitProvider(asker, '//elsewhere.example');
    const copy = new Browser(new Map(asker.cookies));
    expect(locationOf(await other.get(path)).search).toBe('?error=state_mismatch');
    expect(locationOf(await asker.get(path)).href).toBe(`${ORIGIN}/sign-in/code`);
    await copy.get(path);
    expect(await Promise.all([asker, other, copy].map((one) => one.isSignedIn()))).toEqual([
      true,
      false,
      false,
    ]);
  });
});

describe('the second factor', () => {
  const post = (browser: Browser, route: string, body: object) =>
    browser.post(`/api/auth/two-factor/${route}`, body);

  async function joinWithFactor() {
    const person = await join();
    const earlier = new Browser();
    await earlier.signIn(person.email);
    const { totpURI, backupCodes } = await (
      await post(person.browser, 'enable', { password: PASSWORD })
    ).json();
    expect((await listed(person.userId)).hasSecondFactor).toBe(false);
    await post(person.browser, 'verify-totp', { code: appCode(totpURI) });
    expect([await person.browser.isSignedIn(), await earlier.isSignedIn()]).toEqual([true, false]);
    async function halfway(browser = new Browser()) {
      expect(await (await browser.signIn(person.email)).json()).toMatchObject({ twoFactorRedirect: true });
      expect(await browser.isSignedIn()).toBe(false);
      return browser;
    }
    return { ...person, totpURI, backupCodes, halfway };
  }

  test('each code works once, and no browser is spared', async () => {
    const { userId, totpURI, backupCodes, halfway } = await joinWithFactor();
    const codes = {
      'verify-totp': appCode(totpURI, 1).replace(/.../, '$& '),
      'verify-backup-code': backupCodes[0],
    };
    for (const [route, code] of Object.entries(codes)) {
      const [first, second] = [await halfway(), await halfway()];
      expect(await listed(userId)).toMatchObject({ hasLink: false, hasSecondFactor: true });
      await post(first, route, { code, trustDevice: true });
      await post(second, route, { code: code.replace(' ', '') });
      expect([await first.isSignedIn(), await second.isSignedIn()]).toEqual([true, false]);
      await first.post('/api/auth/sign-out');
      await halfway(first);
    }
    const stored = JSON.parse((await db.twoFactor.findUnique({ where: { userId } })).backupCodes);
    expect(stored).toEqual(backupCodes.slice(1).map(() => expect.stringMatching(/^sha256:/)));
    expect((await post(await halfway(), 'verify-backup-code', { code: stored[0] })).status).toBe(401);
  });

  test('neither a reset link nor the provider gets round it', async () => {
    const { userId, email, backupCodes, halfway } = await joinWithFactor();
    const before = await halfway();
    const reset = await followLink((await admin.call('renewLink', { userId })).link);
    expect([reset.status, reset.headers.getSetCookie()]).toEqual([200, []]);
    expect((await post(before, 'verify-backup-code', { code: backupCodes[0] })).status).toBe(401);
    expect((await post(await halfway(), 'disable', { password: PASSWORD })).status).toBe(401);

    const { browser, end } = await signOn(identity(email));
    expect([end.pathname, await db.session.count({ where: { userId } })]).toEqual(['/sign-in/code', 0]);
    await post(browser, 'verify-backup-code', { code: backupCodes[0] });
    expect(await browser.isSignedIn()).toBe(true);
  });

  test('tries are counted across sign-ins and processes, even when sent together', async () => {
    const { totpURI, halfway } = await joinWithFactor();
    const browsers = [];
    for (let count = 0; count < CODE_RATE.points + 2; count++) browsers.push(await halfway());
    const answers = await Promise.all(
      browsers.map((one) => post(one, 'verify-backup-code', { code: 'wrong' })),
    );
    expect(answers.filter(({ status }) => status === 401)).toHaveLength(CODE_RATE.points);
    startProcess();
    expect((await post(await halfway(), 'verify-totp', { code: appCode(totpURI, 1) })).status).toBe(429);
  });

  test('the password that its routes ask for cannot be guessed there', async () => {
    const { browser } = await join();
    for (let count = 0; count < SIGN_IN_RATES.account.points; count++)
      expect((await post(browser, 'enable', { password: 'not the password' })).status).toBe(400);
    for (const route of ['enable', 'disable', 'generate-backup-codes'])
      expect((await post(browser, route, { password: PASSWORD })).status).toBe(429);
  });

  test('under another secret the app is refused with the reason, and a backup code still works', async () => {
    const { totpURI, backupCodes, halfway } = await joinWithFactor();
    vi.stubEnv('EMEND_SECRET', 'another secret, as after a restore elsewhere');
    startProcess();
    const browser = await halfway();
    const answer = await post(browser, 'verify-totp', { code: appCode(totpURI, 1) });
    expect(await answer.json()).toMatchObject({ code: 'SECRET_CHANGED' });
    await post(browser, 'verify-backup-code', { code: backupCodes[1] });
    expect((await post(browser, 'disable', { password: PASSWORD })).status).toBe(200);
  });

  test('an admin resets another’s, and the operator anybody’s', async () => {
    const [lost, last] = [await joinWithFactor(), await joinWithFactor()];
    await expect(admin.call('resetSecondFactor', { userId: ada.actor.id })).rejects.toThrow('your own');
    await admin.call('resetSecondFactor', { userId: lost.userId });
    const { databaseUrl } = services.settings;
    await expect(recoverAccount(databaseUrl, 'nobody@example.test')).rejects.toThrow('No active account');
    await followLink(await recoverAccount(databaseUrl, last.email.toUpperCase()), 'a recovered password');
    for (const [{ browser, email }, password] of [
      [lost, PASSWORD],
      [last, 'a recovered password'],
    ] as const) {
      expect(await browser.isSignedIn()).toBe(false);
      await browser.signIn(email, password);
      expect(await browser.call('getAccount')).toMatchObject({ hasSecondFactor: false });
    }
  });
});

test('with passwords off, every route and link for one is refused, until they are on again', async () => {
  const { userId, email, browser } = await join();
  const { link } = await admin.call('renewLink', { userId });
  const token = link.split('/').pop();
  vi.stubEnv('EMEND_PASSWORDS', 'off');
  const body = {
    email,
    token,
    name: 'A',
    password: PASSWORD,
    currentPassword: PASSWORD,
    newPassword: PASSWORD,
  };
  const routes = Object.values(auth().api).flatMap(({ path }) => (path ? `/api/auth${path}` : []));
  const stillOpen = [];
  for (const path of [
    ...routes.filter((route) => !route.endsWith('sign-out')),
    '/internal/forgot-password',
  ]) {
    const { message } = await (await browser.post(path, body)).json();
    if (!/switched off|no such route/.test(message)) stillOpen.push(path.split('/').pop());
  }
  expect(stillOpen.sort()).toEqual(['verify-backup-code', 'verify-totp']);
  expect(await holderOfToken(token)).toBeNull();
  await expect(admin.call('renewLink', { userId })).rejects.toThrow('switched off');
  const invited = identity();
  expect((await admin.call('invitePerson', { name: 'New', email: invited.email })).link).toBe(
    `${ORIGIN}/sign-in`,
  );
  expect((await signOn(invited)).email).toBe(invited.email);
  vi.stubEnv('EMEND_PASSWORDS', 'on');
  expect((await new Browser().signIn(email)).status).toBe(200);
});

test.each([
  [{ EMEND_OIDC_ISSUER: 'http://login.example' }, 'must be an https address'],
  [{ EMEND_OIDC_CLIENT_SECRET: '' }, 'EMEND_OIDC_CLIENT_SECRET is not set'],
  [{ EMEND_PASSWORDS: 'no' }, 'must be on or off'],
  [
    { EMEND_PASSWORDS: 'off', EMEND_OIDC_ISSUER: '', EMEND_OIDC_CLIENT_ID: '', EMEND_OIDC_CLIENT_SECRET: '' },
    'nobody could sign in',
  ],
])('the settings %o are refused', (settings, message) => {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  expect(readSignOn).toThrow(message);
});
