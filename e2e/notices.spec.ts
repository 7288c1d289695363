import { startWebhookReceiver } from '@emend/core/testing/receivers';
import { expect, test } from '@playwright/test';
import { ADMIN, ADMIN_SESSION, followLink, PASSWORD, strangersPage } from './steps/account';
import { mailTo } from './steps/mail';
import { checkDialog, checkScreen } from './steps/screen';
import { call, importCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

test('someone joins by mail, chooses what they are sent, and resets a forgotten password', async ({
  page,
  browser,
}) => {
  const email = 'forgetful@example.test';
  const linkIn = async (subject) => /^http\S+/m.exec((await mailTo(email, subject)).text)[0];
  await call(page, 'invitePerson', { name: 'Forgetful', email });
  const theirs = await strangersPage(browser);
  await followLink(theirs, await linkIn('invited'), PASSWORD);

  await theirs.getByRole('button', { name: 'Account' }).click();
  await theirs.getByRole('menuitem', { name: 'Email' }).click();
  await theirs.getByLabel('A digest of my new tasks').selectOption('Never');
  await theirs.getByLabel('What came of my reports').click();
  await expect
    .poll(() => call(theirs, 'getMailChoices'))
    .toMatchObject({ digest: 'never', muted: ['reports'] });
  await expect(theirs.getByText('Mail server')).toBeHidden();

  await theirs.context().clearCookies();
  await theirs.goto('/sign-in', { waitUntil: 'networkidle' });
  await theirs.getByRole('link', { name: 'Forgot your password?' }).click();
  await expect(theirs.getByRole('button', { name: 'Mail me a link' })).toBeVisible();
  await checkScreen(theirs);
  await theirs.getByLabel('Email').fill(email);
  await theirs.keyboard.press('Enter');
  await expect(theirs.getByRole('heading', { name: 'Check your mail' })).toBeVisible();
  await followLink(theirs, await linkIn('new password'), 'a third long password');
  await theirs.context().close();

  await page.goto('/email');
  await page.getByRole('button', { name: 'Send me a test' }).dblclick();
  await mailTo(ADMIN.email, 'A test');
  await expect(page.getByRole('row', { name: 'A test' })).toContainText('Sent');
  await checkScreen(page);
});

test('an admin adds a webhook, tests it, sends a failed delivery again, and removes it', async ({ page }) => {
  const receiver = await startWebhookReceiver();
  receiver.answer = async () => ({ status: 503 });
  const { dataset } = await importCsv(page, 'Hooked', 'town\nLeeds\n');
  await page.goto(`${dataset}/webhooks`);
  await page.getByRole('button', { name: 'New webhook' }).click();
  await page.getByLabel('Name').fill('Warehouse');
  await page.getByLabel('Address', { exact: true }).fill(`${receiver.url}/in`);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('not a public address');
  await page.getByLabel('Allow a private').check();
  await page.getByRole('button', { name: 'Add the webhook' }).dblclick();
  await expect(page.getByRole('figure', { name: 'Secret' })).toContainText('whsec_');
  await page.getByRole('button', { name: 'Done' }).click();

  const choose = async (name) => {
    await page.getByRole('button', { name: 'Actions for Warehouse' }).click();
    await page.getByRole('menuitem', { name }).click();
  };
  await choose('Send a test');
  const delivery = page.getByRole('row', { name: 'A test' });
  await expect(delivery).toContainText('It answered 503.');
  await checkScreen(page);
  receiver.answer = async () => ({ status: 200 });
  await delivery.getByRole('button', { name: 'Send again' }).click();
  await expect(delivery).toContainText('Sent');
  const [first, ...later] = receiver.calls.map(({ headers }) => headers['webhook-id']);
  expect(later).toEqual([first]);

  await checkDialog(page, 'Actions for Warehouse', 'Change…');
  await choose('Remove…');
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(page.getByText('This dataset has no webhooks yet.')).toBeVisible();
  receiver.close();
});
