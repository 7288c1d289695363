import { tableFromRows } from '@emend/table';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION, invite, signIn, strangersPage } from './steps/account';
import { cellAt, panelOf } from './steps/cleaning';
import { confirmImport, csvOf, upload } from './steps/files';
import { checkScreen, policyFaults } from './steps/screen';

test.use({ storageState: ADMIN_SESSION });

const MARKUP = '<img src=x onerror=alert(1)>';

test('markup in a file stays text, and could not run if it did not', async ({ page }) => {
  await upload(page, `${MARKUP}.csv`, csvOf(tableFromRows([MARKUP, 'b'], [[MARKUP, '1']])));
  await confirmImport(page);
  await expect(page.getByRole('columnheader').filter({ hasText: MARKUP })).toBeVisible();
  await expect(cellAt(page, 0, 0)).toHaveText(MARKUP);
  await cellAt(page, 0, 0).click();
  await panelOf(page).getByRole('textbox', { name: 'Comment' }).fill(`See ${MARKUP}`);
  await page.keyboard.press('Enter');
  await expect(panelOf(page).getByText(`See ${MARKUP}`)).toBeVisible();
  await expect(page.locator('img')).toHaveCount(0);
  expect(await page.evaluate(policyFaults)).toEqual([]);

  await page.evaluate((markup) => document.body.insertAdjacentHTML('beforeend', markup), MARKUP);
  await expect
    .poll(() => page.evaluate(policyFaults))
    .toEqual([expect.stringContaining('script-src-attr blocked inline')]);
});

test('every kind of response has the security headers, and a body that is too large gets its answer', async ({
  request,
  baseURL,
}) => {
  for (const path of [
    '/',
    '/nowhere',
    '/icon.svg',
    '/api/health',
    '/api/metrics',
    '/internal/download/none',
  ]) {
    expect((await request.get(path)).headers(), path).toMatchObject({
      'content-security-policy': expect.stringMatching(
        /^default-src '(self|none)';.*frame-ancestors 'none'$/,
      ),
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'same-origin',
      'cross-origin-resource-policy': 'same-origin',
    });
  }
  const send = (path) =>
    request.post(path, { data: 'x'.repeat(9 * 1024 ** 2), headers: { origin: baseURL } });
  const answers = [
    await send('/internal/call/listDatasets'),
    await send('/api/auth/sign-in/email'),
    await send('/'),
  ];
  expect(answers.map((answer) => answer.status())).toEqual([413, 413, 405]);
});

test('an admin sees the workers and ends someone’s sign-ins, and a guesser is told to wait', async ({
  page,
  browser,
  baseURL,
}) => {
  const person = { name: 'Test Traveller', email: 'traveller@example.test' };
  const theirs = await invite(page, browser, person);
  await expect(theirs.getByRole('link', { name: 'Queues' })).toBeHidden();
  await page.reload();
  await page.getByRole('button', { name: `Change ${person.name}` }).click();
  await page.getByRole('menuitem', { name: 'End all sign-ins' }).click();
  await page.getByRole('button', { name: 'End all sign-ins' }).click();
  // Their inbox finds out at its next poll.
  await expect(theirs.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await theirs.context().close();

  await page.getByRole('link', { name: 'Queues' }).click();
  await expect(page.getByRole('region', { name: 'Workers' })).toContainText(/\d MB\d+ s ago/);
  const queues = page.getByRole('region', { name: 'Queues' });
  await expect(queues.getByRole('cell', { name: 'Importing', exact: true })).toBeVisible();
  await checkScreen(page);

  const guesser = await strangersPage(browser);
  const data = { email: person.email, password: 'not the password' };
  await Promise.all(
    Array.from({ length: 10 }, () =>
      guesser.request.post('/api/auth/sign-in/email', { data, headers: { origin: baseURL } }),
    ),
  );
  await guesser.goto('/sign-in', { waitUntil: 'networkidle' });
  await signIn(guesser, data.email, data.password);
  await expect(
    guesser.getByText(/too many wrong passwords for this account. Try again in \d minutes/),
  ).toBeVisible();
  await guesser.context().close();
});
