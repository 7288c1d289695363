import { expect, test } from '@playwright/test';
import { ADMIN, ADMIN_SESSION } from './steps/account';
import { cellAt, openTab } from './steps/cleaning';
import { importBranches, writeDependency } from './steps/rules';
import { checkDialog, checkScreen, visitAndCheck } from './steps/screen';
import { openCell } from './steps/team';

// The screens and dialogs that no other spec stands on.

test.use({ storageState: ADMIN_SESSION });

test('the installation’s screens and dialogs are accessible', async ({ page }) => {
  await visitAndCheck(page, '/nowhere');
  await visitAndCheck(page, '/datasets');
  await page.getByRole('button', { name: 'Account' }).press('Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await checkScreen(page);
  await page.keyboard.press('Escape');
  await checkDialog(page, 'Account', 'Set absence');
  await visitAndCheck(page, '/account');
  await checkDialog(page, 'Change password…');
  await visitAndCheck(page, '/people');
  await checkDialog(page, 'Invite');
  await checkDialog(page, 'New group');
  await checkDialog(page, `Change ${ADMIN.name}`, 'Edit details');
});

test('a new dataset’s screens and dialogs are accessible', async ({ page }) => {
  const { dataset } = await importBranches(page);
  await visitAndCheck(page, dataset);
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Skip to the content' })).toBeFocused();
  await checkDialog(page, 'More', 'Rename dataset');
  await checkDialog(page, 'More', 'Delete dataset');
  for (const empty of ['jobs', 'dashboard', 'columns']) await visitAndCheck(page, `${dataset}/${empty}`);
  await page.goto(`${dataset}/team`);
  await checkDialog(page, 'Add to the team');
  await checkDialog(page, 'Declare knowledge');

  await writeDependency(page, { dataset, left: 'Zip', right: 'City' });
  await checkDialog(page, 'Retire');
  await visitAndCheck(page, `${page.url()}/edit`);
  await visitAndCheck(page, `${dataset}/rules`);
  await checkDialog(page, 'More', 'Export Table Schema');
});

test('a table’s history and its dialogs are accessible', async ({ page }) => {
  const { table } = await importBranches(page);
  await openCell(page, table, 4, 2);
  await page.keyboard.press('Enter');
  await page.getByLabel('New value').fill('Lafayette');
  await page.keyboard.press('Enter');
  await expect(cellAt(page, 4, 2).getByLabel('Repaired')).toBeVisible();
  await checkDialog(page, 'Download');
  await openTab(page, 'Releases');
  await checkDialog(page, 'Freeze a release');
  await openTab(page, 'History');
  await page.getByRole('button', { name: '1 cell' }).click();
  await expect(page.getByRole('link', { name: /City.*5/ }).first()).toBeVisible();
  await checkScreen(page);
  await checkDialog(page, 'Undo version 2');
  await visitAndCheck(page, `${table}/history/compare`);
});
