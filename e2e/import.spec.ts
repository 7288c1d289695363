import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, openTab } from './steps/cleaning';
import { confirmImport, download, upload } from './steps/files';
import { checkScreen } from './steps/screen';

test.use({ storageState: ADMIN_SESSION });

const textOf = async (file) => readFile(await file.path(), 'utf8');

test('a fault far down the file names its line, and nothing is imported', async ({ page }) => {
  const rows = Array.from({ length: 20_000 }, (_, row) => `${row},item ${row}\n`).join('');
  await upload(page, 'broken.csv', `id,name\n${rows}20000,"never closed\n`);
  await page.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/20,?002.*quote|quote.*20,?002/i);
  await page.goto('/');
  await expect(page.getByRole('link', { name: 'orders' }).first()).toBeVisible();
  await expect(page.getByRole('link', { name: 'broken' })).toBeHidden();
});

test('a file that is not a table is refused for what it is', async ({ page }) => {
  await upload(page, 'report.csv', '%PDF-1.7\n%\u00e2\u00e3\n1 0 obj\n');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('PDF');
  await checkScreen(page);
  await expect(page.getByRole('button', { name: 'Import' })).toBeDisabled();
});

test('the preview’s settings can be overruled', async ({ page }) => {
  await upload(page, 'prices.csv', 'item;net,gross\npen;1,2\nink;3,4\n');
  const headers = page.getByRole('region', { name: 'Preview' }).getByRole('columnheader');
  await page.getByLabel('Separator').selectOption('Semicolon');
  await expect(headers).toHaveText(['item', 'net,gross']);
  await confirmImport(page);
  await expect(cellAt(page, 1, 1)).toHaveText('3,4');
});

test('odd text stays text, and comes back as it went in', async ({ page }) => {
  const csv =
    'id,"",id,__proto__\n007,<b>bold</b>,=1+1,a\0b\n12e3,"two\nlines",-5,Hull\u00a0\n1,2,3,4,5\n8,x,y,z\n';
  await upload(page, 'odd "name".csv', csv);
  await confirmImport(page);
  await expect(cellAt(page, 0, 1)).toHaveText('<b>bold</b>');
  await expect(cellAt(page, 1, 3)).toHaveText('Hull°');
  expect((await textOf(await download(page))).replaceAll('\r\n', '\n')).toBe(csv);
  expect(await textOf(await download(page, 'CSV for spreadsheets'))).toMatch(/'=1\+1.*,-5,/s);
  await openTab(page, 'Files');
  await expect(page.getByText('4 rows read: 3 loaded, 1 set aside')).toBeVisible();
  await checkScreen(page);

  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Delete dataset' }).click();
  await page.getByRole('button', { name: 'Delete dataset' }).click();
  await expect(page.getByRole('link', { name: 'orders' }).first()).toBeVisible();
  await expect(page.getByRole('link', { name: 'odd' })).toBeHidden();
});

test('a workbook’s sheet is chosen, and the choice is offered for the next file of its kind only', async ({
  page,
}) => {
  const workbook = await readFile('packages/formats/src/testing/samples/sheets.xlsx');
  const headers = page.getByRole('region', { name: 'Preview' }).getByRole('columnheader');
  await upload(page, 'march.xlsx', workbook);
  await expect(headers).toHaveText(['site', 'item', 'count']);
  await page.getByLabel('Sheet').selectOption('Empty');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('The sheet is empty');
  await page.getByLabel('Sheet').selectOption('Stock');
  await page.getByLabel('Header row').fill('4');
  await expect(headers).toHaveText(['Hull', 'Tea 😀', '3']);
  await page.getByLabel('Dataset name').fill('March stock');
  await expect(page).toHaveURL(/name=March/);
  await page.reload();
  await expect(headers).toHaveText(['Hull', 'Tea 😀', '3']);
  await expect(page.getByLabel('Sheet')).toHaveValue('Stock');
  await expect(page.getByLabel('Dataset name')).toHaveValue('March stock');
  await confirmImport(page);
  await expect(cellAt(page, 1, 1)).toHaveText('Oil');

  await upload(page, 'april.xlsx', workbook);
  await expect(page.getByText('settings that march.xlsx was read with')).toBeVisible();
  await expect(page.getByLabel('Header row')).toHaveValue('4');
  await page.getByRole('button', { name: 'Detect them afresh' }).click();
  await expect(headers).toHaveText(['site', 'item', 'count']);

  await upload(page, 'kinds.xlsx', await readFile('packages/formats/src/testing/samples/kinds.xlsx'));
  await expect(headers).toHaveText(['kind', 'value']);
  await expect(page.getByRole('cell', { name: '00417' })).toBeVisible();
});
