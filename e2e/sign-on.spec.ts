import { expect, test } from '@playwright/test';
import { appCode, startProvider } from '../apps/web/src/server/testing/provider';
import { ADMIN_SESSION, invite, PASSWORD, signIn, strangersPage } from './steps/account';
import { checkScreen } from './steps/screen';
import { call, importCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

test('people come in through the provider, with the roles that their groups there give', async ({
  page,
  browser,
  baseURL,
}) => {
  async function signOn(path = '/datasets') {
    const visitor = await strangersPage(browser);
    await visitor.goto(path);
    await visitor.getByRole('link', { name: 'Continue with Example ID' }).click();
    return visitor;
  }

  await test.step('while it is down, the page says so', async () => {
    const visitor = await signOn();
    await expect(visitor.getByText('cannot reach your sign-on provider')).toBeVisible();
    await checkScreen(visitor);
  });

  const provider = await startProvider(baseURL, { port: Number(process.env.EMEND_E2E_PROVIDER_PORT) });
  const person = { sub: '1', name: 'Test Steward', email: 'steward@example.test', email_verified: true };

  await test.step('it may refuse, and a stranger gets no account', async () => {
    await expect((await signOn()).getByText('Your provider refused')).toBeVisible();
    provider.claims = { ...person, groups: ['data-stewards'] };
    await expect((await signOn()).getByText('You have no account here yet')).toBeVisible();
  });

  await test.step('an admin maps a group, which lets its people in', async () => {
    const { datasetId } = await importCsv(page, 'Stewarded', 'town\nOslo\n');
    await page.goto('/people');
    await press(page, 'New group');
    await page.getByLabel('Name', { exact: true }).fill('Stewards');
    await page.getByLabel('Group at your provider').fill('data-stewards');
    await checkScreen(page);
    await press(page, 'Save');
    await expect(page.getByText('Follows “data-stewards”')).toBeVisible();
    const groupId = (await call(page, 'listPeople')).groups.find(({ name }) => name === 'Stewards').id;
    await call(page, 'setRoles', { datasetId, holder: { groupId }, roles: { curator: true } });

    const steward = await signOn();
    await expect(steward).toHaveURL('/datasets');
    await expect(steward.getByRole('link', { name: 'Stewarded' }).first()).toBeVisible();
    await steward.goto('/account');
    await expect(steward.getByText('You can sign in with Example ID')).toBeVisible();
    await checkScreen(steward);
    await expect(page.getByRole('region', { name: 'Groups' }).getByText(person.name)).toBeVisible();
    await checkScreen(page);
  });

  await test.step('leaving the group there takes the role away', async () => {
    provider.claims = { ...person, groups: [] };
    const steward = await signOn();
    await expect(steward).toHaveURL('/datasets');
    expect(await call(steward, 'listDatasets')).toEqual([]);
  });
  await provider.stop();
});

test('a second factor is set up, asked for, and reset', async ({ page, browser }) => {
  const person = { name: 'Test Keyholder', email: 'keyholder@example.test' };
  const desk = await invite(page, browser, person);
  async function givePassword() {
    const laptop = await strangersPage(browser);
    await laptop.goto('/account', { waitUntil: 'networkidle' });
    await signIn(laptop, person.email, PASSWORD);
    return laptop;
  }
  async function enter(on, label, text) {
    await expect(on.getByLabel(label, { exact: true })).toBeFocused();
    await on.getByLabel(label, { exact: true }).fill(text);
    await on.keyboard.press('Enter');
  }

  await press(desk, 'Account');
  await desk.getByRole('menuitem', { name: 'Your account' }).click();
  await desk.getByRole('button', { name: 'Set up' }).dblclick();
  await enter(desk, 'Current password', PASSWORD);
  await expect(desk.getByRole('img', { name: 'QR code' })).toBeVisible();
  const uri = `otpauth://totp/Emend?secret=${await desk.getByRole('dialog').getByRole('code').innerText()}`;
  await enter(desk, 'Code', '12345');
  await expect(desk.getByText('That code is not right')).toBeVisible();
  await checkScreen(desk);
  await desk.getByLabel('Code', { exact: true }).fill(appCode(uri));
  await press(desk, 'Turn on');
  const [backupCode] = (
    await desk.getByRole('figure', { name: 'Backup codes' }).getByRole('code').innerText()
  ).split('\n');
  await checkScreen(desk);
  await press(desk, 'I have kept them');
  await expect(desk.getByText('Each sign-in asks for a code')).toBeVisible();
  await checkScreen(desk);

  await test.step('the password leads to the code, and that to the page asked for', async () => {
    const laptop = await givePassword();
    await expect(laptop.getByRole('heading', { name: 'Enter your code' })).toBeVisible();
    await laptop.waitForLoadState('networkidle');
    await checkScreen(laptop);
    await laptop.getByLabel('Code', { exact: true }).fill(appCode(uri, 1));
    await press(laptop, 'Continue');
    await expect(laptop).toHaveURL('/account');
  });

  await test.step('a backup code does as well', async () => {
    const laptop = await givePassword();
    await laptop.waitForURL(/code/, { waitUntil: 'networkidle' });
    await press(laptop, 'Use a backup code');
    await enter(laptop, 'Backup code', backupCode);
    await expect(laptop).toHaveURL('/account');
  });

  await test.step('after an admin’s reset, the password is enough', async () => {
    await page.reload();
    await press(page, `Change ${person.name}`);
    await page.getByRole('menuitem', { name: 'Reset second factor' }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await checkScreen(page);
    await press(page, 'Reset');
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(await givePassword()).toHaveURL('/account');
  });
});
