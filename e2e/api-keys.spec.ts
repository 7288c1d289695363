import { expect, test } from '@playwright/test';
import { ADMIN, ADMIN_SESSION, strangersPage } from './steps/account';
import { checkDialog, checkScreen } from './steps/screen';

test.use({ storageState: ADMIN_SESSION });

test('a person makes a key, a program uses it, and they revoke it', async ({ page, request }) => {
  await page.goto('/datasets');
  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'API keys' }).click();
  await page.getByRole('button', { name: 'New key' }).click();
  await page.getByLabel('Name').fill('Nightly');
  await page.keyboard.press('Enter');
  const key = await page.getByRole('figure', { name: 'Key', exact: true }).getByRole('code').innerText();
  await checkScreen(page);
  await page.getByRole('button', { name: 'Done' }).click();
  const row = page.getByRole('row', { name: 'Nightly' });
  await expect(row).toContainText('Never');

  const askWhose = () => request.get('/api/v1/me', { headers: { authorization: `Bearer ${key}` } });
  expect(await (await askWhose()).json()).toMatchObject({ name: ADMIN.name });
  await page.reload();
  await expect(row.locator('time')).toHaveCount(2);
  await checkScreen(page);
  await checkDialog(page, 'Revoke Nightly');
  await page.getByRole('button', { name: 'Revoke Nightly' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.getByText('You have no keys yet.')).toBeVisible();
  expect((await askWhose()).status()).toBe(401);
});

test('anyone can read the API’s reference, which asks no other site for anything', async ({
  browser,
  baseURL,
}) => {
  const page = await strangersPage(browser);
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto('/api-reference');
  await page.getByText('Add a rule', { exact: true }).click();
  await page.getByRole('link', { name: 'RuleDefinitionInput' }).click();
  await expect(page.locator('#type-RuleDefinitionInput').getByText('kind: "unique"')).toBeInViewport();
  await checkScreen(page);
  expect([...origins]).toEqual([baseURL]);
  await page.context().close();
});
