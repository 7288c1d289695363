import { expect, test } from '@playwright/test';
import { ADMIN } from './steps/account';
import { checkScreen } from './steps/screen';

test('after the first account, nobody can sign up', async ({ page, baseURL }) => {
  await page.goto('/setup');
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  const answer = await page.request.post('/api/auth/sign-up/email', {
    headers: { origin: baseURL },
    data: { name: 'Second', email: 'second@example.test', password: ADMIN.password },
  });
  const signIn = await page.request.post('/api/auth/sign-in/email', {
    headers: { origin: baseURL },
    data: { email: 'second@example.test', password: ADMIN.password },
  });
  expect([answer.status(), signIn.status()]).toEqual([403, 401]);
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
