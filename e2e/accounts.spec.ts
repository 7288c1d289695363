import { expect, test } from '@playwright/test';
import { ADMIN, signIn } from './steps/account';
import { checkScreen } from './steps/screen';

test('after the first account, nobody can sign up', async ({ page, baseURL }) => {
  await page.goto('/setup');
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  const answer = await page.request.post('/api/auth/sign-up/email', {
    headers: { origin: baseURL },
    data: { name: 'Second', email: 'second@example.test', password: ADMIN.password },
  });
  const second = await page.request.post('/api/auth/sign-in/email', {
    headers: { origin: baseURL },
    data: { email: 'second@example.test', password: ADMIN.password },
  });
  expect([answer.status(), second.status()]).toEqual([403, 401]);
});

test('signing in and out opens and closes the data', async ({ page, baseURL }) => {
  const list = async (origin = baseURL) =>
    (await page.request.post('/internal/call/listDatasets', { data: {}, headers: { origin } })).status();
  await page.goto('/');
  expect(await list()).toBe(401);

  await page.getByLabel('Email').fill(ADMIN.email);
  await page.getByLabel('Password').fill('not the password');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Invalid email or password')).toBeVisible();
  await checkScreen(page);
  await page.getByLabel('Password').fill(ADMIN.password);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Datasets' })).toBeVisible();
  expect([await list(), await list('http://elsewhere.test')]).toEqual([200, 403]);

  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  expect(await list()).toBe(401);
});

test('signing in ends on the link that was opened, or where the sign-in ran out, but never on another site', async ({
  page,
}) => {
  const signInAsAdmin = () => signIn(page, ADMIN.email, ADMIN.password);
  const link = '/people?from=a%26b#groups';
  await page.goto(link, { waitUntil: 'networkidle' });
  await signInAsAdmin();
  await expect(page.getByRole('heading', { name: 'People' })).toBeVisible();
  await expect(page).toHaveURL(link);

  await page.context().clearCookies();
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await page.waitForLoadState('networkidle');
  await signInAsAdmin();
  await expect(page).toHaveURL(link);

  const answer = await page.request.get('/sign-in?next=//elsewhere.test', { maxRedirects: 0 });
  expect(answer.headers().location).toBe('/');
});
