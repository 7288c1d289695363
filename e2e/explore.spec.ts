import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, panelOf } from './steps/cleaning';
import { checkScreen } from './steps/screen';
import { openCsv } from './steps/set-up';

test.use({
  storageState: ADMIN_SESSION,
  viewport: { width: 1280, height: 800 },
  permissions: ['clipboard-read'],
});

const PARCELS = 'Town,Kilos\nEly,10\nRye,9\nELY,=1+1\nEly,9\n,30\nRye,12\n';

test('facets narrow the table, live in the address, and become a report and a job', async ({ page }) => {
  await openCsv(page, 'parcels', PARCELS);
  const address = page.url();
  const town = page.getByRole('region', { name: 'Facets of Town' });
  const kilos = page.getByRole('region', { name: 'Facets of Kilos' });
  const chips = page.getByRole('list', { name: 'Filters' });

  await test.step('a block is copied with its formula disarmed', async () => {
    for (const key of ['ArrowDown', 'Shift+ArrowDown', 'Shift+End', 'Control+c'])
      await page.keyboard.press(key);
    await expect(page.getByText('Copied 4 cells')).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('Rye\t9\nELY\t"\'=1+1"');
  });

  await test.step('each facet is counted under the others, and Back undoes a step', async () => {
    await page.keyboard.press('Alt+l');
    await kilos.getByRole('button', { name: '9: 2 rows', exact: true }).click();
    await page.getByRole('button', { name: 'Profile: 3 distinct values, 1 blank' }).click();
    await town.getByRole('checkbox', { name: 'Ely 1', exact: true }).check();
    await expect(page.getByText('1 of 6 rows')).toBeVisible();
    await checkScreen(page);
    await expect(page).toHaveURL(/Ely/);
    await town.getByRole('button', { name: 'Exclude' }).click();
    await expect(page).toHaveURL(/exclude/);
    await page.reload();
    await expect(cellAt(page, 0, 0)).toHaveText('Rye');
    await page.goBack();
    await expect(cellAt(page, 0, 0)).toHaveText('Ely');
    await chips.getByRole('button', { name: 'Clear: Kilos is' }).click();
    await expect(page.getByText('2 of 6 rows')).toBeVisible();
  });

  await test.step('the view becomes a report and a job', async () => {
    await page.getByRole('button', { name: 'Report these' }).click();
    await page.getByLabel('What is wrong?').fill('The depot has moved');
    await checkScreen(page);
    await page.getByRole('button', { name: 'Report 2 cells' }).click();
    await expect(panelOf(page)).toContainText('The depot has moved');
    await page.getByRole('link', { name: 'Make a job' }).click();
    await expect(page.getByLabel('Cells chosen')).toHaveText('4 cells');
    await expect(chips).toHaveText('Town is “Ely”');
  });

  await test.step('a past version is read-only, and a bad link says why', async () => {
    await page.goto(`${address}?at=1`);
    await expect(page.getByRole('grid')).toHaveAttribute('aria-readonly', 'true');
    await expect(page.getByText('as it was at version 1')).toBeVisible();
    await checkScreen(page);
    await expect(panelOf(page)).toBeHidden();
    await page.goto(`${address}?facets=[{"kind":"blank","columnId":999999}]`);
    await expect(page.getByText('Left out: 1 filter on a column that is no longer here.')).toBeVisible();
    await page.goto(`${address}?facets=[{"kind":"bla`);
    await page.getByRole('button', { name: 'Show the whole table' }).click();
    await expect(cellAt(page, 5, 0)).toHaveText('Rye');
  });
});
