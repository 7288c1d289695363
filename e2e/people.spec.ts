import { expect, test } from '@playwright/test';
import {
  ADMIN_SESSION,
  followLink,
  invite,
  makeInvitation,
  PASSWORD,
  signIn,
  strangersPage,
  takeLink,
} from './steps/account';

test.use({ storageState: ADMIN_SESSION });

async function choose(adminPage, { name }, action) {
  await adminPage.getByRole('button', { name: `Change ${name}` }).click();
  await adminPage.getByRole('menuitem', { name: action }).click();
}

const post = (page, path, data) =>
  page.request.post(path, { data, headers: { origin: new URL(page.url()).origin } });

const isSignedIn = async (page) => (await post(page, '/internal/call/listDatasets', {})).ok();

async function expectEnded(page, link) {
  await page.goto(link);
  await expect(page.getByRole('heading', { name: 'This link no longer works' })).toBeVisible();
  const token = link.split('/').pop();
  const answer = await post(page, '/api/auth/reset-password', { token, newPassword: 'never to be set' });
  expect(await answer.json()).toMatchObject({ code: 'INVALID_TOKEN' });
}

test('an invitation works once, and a new one ends the old', async ({ page, browser }) => {
  const person = { name: 'Test Newcomer', email: 'newcomer@example.test' };
  const old = await makeInvitation(page, person);
  await expect(page.getByRole('row', { name: person.name })).toContainText('Invited');
  await choose(page, person, 'Invite again');
  const link = await takeLink(page);

  const theirs = await strangersPage(browser);
  await expectEnded(theirs, old);
  await followLink(theirs, link, PASSWORD);
  await expect(theirs.getByRole('link', { name: 'People' })).toBeHidden();
  await expectEnded(theirs, link);

  const answers = await Promise.all([
    post(theirs, '/internal/call/invitePerson', { name: 'Friend', email: 'friend@example.test' }),
    post(theirs, '/api/auth/request-password-reset', { email: person.email }),
    post(theirs, '/api/auth/update-user', { name: 'Test Admin' }),
  ]);
  expect(answers.map((answer) => answer.status())).toEqual([403, 404, 404]);
});

test('a reset or a change of password signs a person out elsewhere', async ({ page, browser }) => {
  const person = { name: 'Test Forgetful', email: 'forgetful@example.test' };
  const first = await invite(page, browser, person);
  await page.reload();
  await choose(page, person, 'Reset password');
  const second = await strangersPage(browser);
  await followLink(second, await takeLink(page), 'a password after a reset');
  expect(await isSignedIn(first)).toBe(false);

  await first.goto('/', { waitUntil: 'networkidle' });
  await signIn(first, person.email, PASSWORD);
  await expect(first.getByText('Invalid email or password')).toBeVisible();
  await signIn(first, person.email, 'a password after a reset');
  await first.getByRole('button', { name: 'Account' }).click();
  await first.getByRole('menuitem', { name: 'Change password' }).click();
  await first.getByLabel('Current password').fill('a password after a reset');
  await first.getByLabel('New password').fill('a password of their own');
  await first.keyboard.press('Enter');
  await expect(first.getByText('Your password is changed')).toBeVisible();
  expect([await isSignedIn(first), await isSignedIn(second)]).toEqual([true, false]);
});

test('deactivation shuts a person out at once, until they are reactivated', async ({ page, browser }) => {
  const person = { name: 'Test Leaver', email: 'leaver@example.test' };
  const theirs = await invite(page, browser, person);
  await page.reload();
  await choose(page, person, 'Reset password');
  const link = await takeLink(page);
  await choose(page, person, 'Deactivate');
  await page.getByRole('button', { name: 'Deactivate' }).click();
  await expect(page.getByRole('row', { name: person.name })).toContainText('Deactivated');
  expect(await isSignedIn(theirs)).toBe(false);
  await expectEnded(theirs, link);

  await theirs.goto('/', { waitUntil: 'networkidle' });
  await signIn(theirs, person.email, PASSWORD);
  await expect(theirs.getByText('This account has been deactivated')).toBeVisible();
  await choose(page, person, 'Reactivate');
  await page.getByRole('button', { name: 'Reactivate' }).click();
  await expect(page.getByRole('row', { name: person.name })).not.toContainText('Deactivated');
  await signIn(theirs, person.email, PASSWORD);
  await expect(theirs.getByRole('button', { name: 'Account' })).toBeVisible();
});
