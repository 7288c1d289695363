import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { unpack } from '@emend/audit/testing';
import { readTable } from '@emend/formats';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt } from './steps/cleaning';
import { confirmImport, rowsOf, upload } from './steps/files';
import { checkScreen } from './steps/screen';

test.use({ storageState: ADMIN_SESSION });

async function edit(page, row, column, value) {
  await cellAt(page, row, column).dblclick();
  await page.getByRole('textbox', { name: 'New value' }).fill(value);
  const saved = page.waitForResponse(/\/setCells?$/);
  await page.keyboard.press('Enter');
  await saved;
  await expect(cellAt(page, row, column)).toHaveText(value);
}

async function openDownload(page, format) {
  await page.getByRole('button', { name: 'Download', exact: true }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Format').locator(':checked')).toHaveText(format);
  return dialog;
}

async function save(page, button = 'Download') {
  const started = page.waitForEvent('download');
  await page.getByRole('dialog').getByRole('button', { name: button, exact: true }).click();
  const file = await started;
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

test('two sheets become two tables, and the workbook comes back with its edit', async ({ page }) => {
  await upload(page, 'shop.xlsx', await readFile('packages/formats/src/testing/samples/shop.xlsx'));
  await page.getByRole('checkbox', { name: 'Staff' }).check();
  await page.getByLabel('Sheet').selectOption('Staff');
  await page.getByLabel('No header').check();
  await expect(page.getByText('The first 3 rows of 2 columns')).toBeVisible();
  await page.getByLabel('Sheet').selectOption('Sales');
  await expect(page.getByLabel('No header')).not.toBeChecked();
  await expect(page.getByRole('button', { name: 'Import 2 tables' })).toBeEnabled();
  await checkScreen(page);
  await confirmImport(page);
  await edit(page, 1, 1, '4');

  const dialog = await openDownload(page, 'Excel workbook');
  await dialog.getByLabel('Mark the changed cells').check();
  await checkScreen(page);
  const { name, bytes } = await save(page);
  expect(name).toBe('Sales (cleaned).xlsx');
  const parts = await unpack(bytes);
  const sales = `${parts['xl/worksheets/sheet1.xml']}`;
  expect(sales).toMatch(/<c r="B5" s="\d+"[^>]*><v>4<\/v>/);
  expect(sales).toContain('<f>B5*C5</f>');
  const staff = await readTable(Readable.from([bytes]), { settings: { sheet: 'Staff' } });
  expect(rowsOf(staff.table)).toEqual([
    ['Ines', '31000'],
    ['Ravi', '29500'],
  ]);

  await page.goto('/');
  await page.getByRole('link', { name: 'Staff' }).first().click();
  await expect(cellAt(page, 0, 1)).toHaveText('pay');
});

test('a CSV comes back in its own dialect, or in UTF-8 if it must', async ({ page }) => {
  const csv = 'Name;Ort;Preis\r\nMüller;Köln;1,50 \x80\r\nGrün;Munchen;2,00 \x80\r\n';
  await upload(page, 'preise.csv', Buffer.from(csv, 'latin1'));
  await confirmImport(page);
  await edit(page, 1, 1, 'München');
  await openDownload(page, 'CSV as uploaded');
  expect((await save(page)).bytes.toString('latin1')).toBe(csv.replace('Munchen', 'München'));

  await edit(page, 0, 1, 'Łódź');
  const dialog = await openDownload(page, 'CSV as uploaded');
  await dialog.getByRole('button', { name: 'Download' }).click();
  await expect(dialog.getByRole('alert')).toContainText('“Łódź” in row 1 of “Ort”');
  await checkScreen(page);
  expect(`${(await save(page, 'Download in UTF-8')).bytes}`).toContain('Müller;Łódź;1,50 €\r\n');
});
