import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { askTable, cellAt, openTab, runsToFinish } from './steps/cleaning';
import { checkScreen } from './steps/screen';
import { openCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

const [JOINED, FEE] = [1, 2];
const ROWS = Array.from({ length: 60 }, (_, row) => [
  `M${100 + row}`,
  `${13 + (row % 15)}/0${1 + (row % 9)}/2026`,
  `"£${(60 * (60 - row)).toLocaleString('en')}.00${row % 20 === 5 ? ' ' : ''}"`,
]);
const CSV = ['Member,Joined,Fee', ...ROWS].join('\n');

const headerOf = (page, name) => page.getByRole('columnheader', { name, exact: true });

async function openSettings(page, title) {
  await page.getByRole('button', { name: `Menu of ${title}` }).click();
  await page.getByRole('menuitem', { name: 'Type and style' }).click();
  return page.getByRole('dialog', { name: `Type and style of ${title}` });
}

test('a curator chooses a house style, and accepts every sure tidying at once', async ({ page }) => {
  await openCsv(page, 'members', CSV);

  await test.step('headers show types, and sort by them', async () => {
    await expect(headerOf(page, 'Joined')).toContainText('Date');
    await expect(headerOf(page, 'Fee')).toContainText('Money');
    await page.getByTitle('Sort by Fee').click();
    await expect(cellAt(page, 0, FEE)).toHaveText('£60.00');
    await page.goBack();
  });

  await test.step('a style that is no date is refused, and one that is has a preview', async () => {
    const dialog = await openSettings(page, 'Joined');
    await dialog.getByLabel('House style').fill('soon');
    await expect(dialog.getByRole('alert')).toHaveText('“soon” is not a way to write the type “Date”.');
    await expect(dialog.getByRole('button', { name: 'Save' })).toBeDisabled();
    await dialog.getByLabel('House style').fill('2024-12-31');
    await expect(dialog.getByRole('region', { name: 'Preview' })).toContainText('2026-01-13');
    await dialog.getByLabel('Format only').check();
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Save' }).dblclick();
    await expect(headerOf(page, 'Joined')).toContainText('Date · Format only');
    await runsToFinish(page);
  });

  await test.step('the tidyings are counted beforehand, and a double click accepts them once', async () => {
    await openTab(page, 'Review');
    await expect(page.getByRole('region', { name: 'Same meaning, tidier' })).toContainText('63 cells');
    await page.keyboard.press('a');
    const dialog = page.getByRole('dialog', { name: 'Accept all sure tidyings' });
    await expect(dialog).toContainText('63 cells in 2 columns');
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Accept 63' }).dblclick();
    await expect(page.getByRole('heading', { name: 'All reviewed' })).toBeVisible();
    // The import, the settings and the tidyings.
    expect((await askTable(page, 'getTable')).version).toBe(3);
  });

  await test.step('one undo takes them all back', async () => {
    await openTab(page, 'Table');
    await expect(cellAt(page, 0, JOINED)).toHaveText('2026-01-13');
    await page.keyboard.press('Control+z');
    await expect(cellAt(page, 0, JOINED)).toHaveText('13/01/2026');
    expect((await askTable(page, 'getTable')).counts.repaired).toBe(0);
  });

  await test.step('a bulk fix starts from the house style, and takes another', async () => {
    await page.getByRole('button', { name: 'Menu of Joined' }).click();
    await page.getByRole('menuitem', { name: 'Fix in bulk' }).click();
    await page.getByRole('menuitem', { name: 'Write in one style' }).click();
    await expect(page.getByLabel('Write like')).toHaveValue('2024-12-31');
    await page.getByLabel('Write like').fill('31 Dec 2024');
    await expect(page.getByRole('dialog')).toContainText('13 Jan 2026');
    await checkScreen(page);
    await page.getByRole('button', { name: 'Change 60 cells' }).click();
    await expect(cellAt(page, 0, JOINED)).toHaveText('13 Jan 2026');
  });
});

test('of two people at one column’s settings, the second is shown the first’s', async ({ page, context }) => {
  await openCsv(page, 'fees', CSV);
  const other = await context.newPage();
  await other.goto(page.url());
  const [mine, theirs] = [await openSettings(page, 'Fee'), await openSettings(other, 'Fee')];
  await mine.getByLabel('Never fill blanks').check();
  await theirs.getByLabel('Leave alone').check();
  await theirs.getByRole('button', { name: 'Save' }).click();
  await mine.getByRole('button', { name: 'Show theirs' }).click();
  await expect(mine.getByLabel('Leave alone')).toBeChecked();
  await mine.getByRole('button', { name: 'Cancel' }).click();
  await runsToFinish(page);
  expect((await askTable(page, 'getTable')).columns[FEE].reviewCount).toBe(0);
});
