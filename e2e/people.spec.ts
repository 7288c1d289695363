import { expect, test } from '@playwright/test';
import { ADMIN_SESSION, followLink, invite, signIn, strangersPage, takeLink } from './steps/account';
import { checkScreen, visitAndCheck } from './steps/screen';
import { call, importCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

const person = { name: 'Test Colleague', email: 'colleague@example.test' };
const [AFTER_RESET, OWN_CHOICE] = ['a password after a reset', 'a password of their own'];

async function choose(adminPage, action) {
  await adminPage.getByRole('button', { name: `Change ${person.name}` }).click();
  await adminPage.getByRole('menuitem', { name: action }).click();
}

async function resetLink(adminPage) {
  await choose(adminPage, 'Reset password');
  return takeLink(adminPage);
}

async function changeAccess(adminPage, action) {
  await choose(adminPage, action);
  await adminPage.getByRole('button', { name: action }).click();
  await expect(adminPage.getByRole('dialog')).toBeHidden();
}

const post = (page, path, data) =>
  page.request.post(path, { data, headers: { origin: new URL(page.url()).origin } });

const isSignedIn = async (page) => (await post(page, '/internal/call/listDatasets', {})).ok();

async function expectEnded(page, link) {
  const token = link.split('/').pop();
  const answer = await post(page, '/api/auth/reset-password', { token, newPassword: 'never to be set' });
  expect(await answer.json()).toMatchObject({ code: 'INVALID_TOKEN' });
}

test('a person is invited, has their password reset, and is deactivated', async ({ page, browser }) => {
  const desk = await invite(page, browser, person);
  const laptop = await strangersPage(browser);

  await test.step('they cannot invite, ask for a reset or rename themselves', async () => {
    await expect(desk.getByRole('link', { name: 'People' })).toBeHidden();
    const answers = await Promise.all([
      post(desk, '/internal/call/invitePerson', { name: 'Friend', email: 'friend@example.test' }),
      post(desk, '/api/auth/request-password-reset', { email: person.email }),
      post(desk, '/api/auth/update-user', { name: 'Test Admin' }),
    ]);
    expect(answers.map((answer) => answer.status())).toEqual([403, 404, 404]);
  });

  await test.step('only the newest link works, once, and it signs them out elsewhere', async () => {
    // Their inbox would notice the sign-out, and leave for the sign-in page just as the test goes elsewhere.
    await desk.goto('/api-reference');
    await page.reload();
    const [old, link] = [await resetLink(page), await resetLink(page)];
    await expectEnded(desk, old);
    await visitAndCheck(laptop, link);
    await followLink(laptop, link, AFTER_RESET);
    await expectEnded(desk, link);
    expect(await isSignedIn(desk)).toBe(false);
    await desk.goto(link);
    await expect(desk.getByRole('heading', { name: 'This link no longer works' })).toBeVisible();
    await checkScreen(desk);
  });

  await test.step('they change their own password', async () => {
    await laptop.getByRole('button', { name: 'Account' }).click();
    await laptop.getByRole('menuitem', { name: 'Your account' }).click();
    await laptop.getByRole('button', { name: 'Change password' }).click();
    await laptop.getByLabel('Current password').fill(AFTER_RESET);
    await laptop.getByLabel('New password').fill(OWN_CHOICE);
    await laptop.keyboard.press('Enter');
    await expect(laptop.getByText('Your password is changed')).toBeVisible();
    expect(await isSignedIn(laptop)).toBe(true);
  });

  await test.step('deactivation shuts them out at once, until they are reactivated', async () => {
    const link = await resetLink(page);
    await changeAccess(page, 'Deactivate');
    expect(await isSignedIn(laptop)).toBe(false);
    await expectEnded(desk, link);
    await desk.getByRole('link', { name: 'Go to sign-in' }).click();
    await signIn(desk, person.email, OWN_CHOICE);
    await expect(desk.getByText('This account has been deactivated')).toBeVisible();
    await changeAccess(page, 'Reactivate');
    await signIn(desk, person.email, OWN_CHOICE);
    await expect(desk.getByRole('button', { name: 'Account' })).toBeVisible();
  });
  await Promise.all([desk, laptop].map((theirs) => theirs.context().close()));
});

test('a column is hidden from one person, and shown again', async ({ page, browser }) => {
  const clerk = { name: 'Test Clerk', email: 'clerk@example.test' };
  const theirs = await invite(page, browser, clerk);
  const { datasetId, dataset, table } = await importCsv(page, 'payroll', 'name,pay\nAnn,61000\nBob,54000');
  const { id: userId } = (await call(page, 'listPeople')).people.find(({ name }) => name === clerk.name);
  await call(page, 'setRoles', { datasetId, holder: { userId }, roles: { curator: true } });
  const button = page.getByRole('button', { name: 'Hide pay from people' });
  async function hide(isHidden) {
    await button.click();
    await page.getByRole('checkbox', { name: clerk.name }).setChecked(isHidden);
    await checkScreen(page);
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(button).toHaveText(isHidden ? clerk.name : 'Choose…');
    await theirs.goto(table);
    await expect(theirs.getByRole('grid')).toContainText('Ann');
  }

  await page.goto(`${dataset}/columns`);
  await hide(true);
  await expect(theirs.getByRole('grid')).not.toContainText('61000');
  await checkScreen(page);
  await hide(false);
  await expect(theirs.getByRole('grid')).toContainText('61000');
  await theirs.context().close();
});
