import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { askTable, cellAt, openTab, panelOf } from './steps/cleaning';
import { download, readDownload, rowsOf } from './steps/files';
import { checkScreen } from './steps/screen';
import { openCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

const HEADER = ['id', 'shop', 'town', 'weight', 'state'];
const FIXES = [
  { kind: 'spaces', where: 'ends' },
  { kind: 'case', to: 'title' },
  { kind: 'replace', find: ' kg', replacement: '' },
  { kind: 'identical', from: 'opn', to: 'open' },
];

const ids = (from: number, to: number) => Array.from({ length: to - from }, (_, place) => from + place);
const townOf = (row: number) => (row < 30 ? 'Leeds' : 'York');
const dirty = (row: number) => [`R${row}`, `Shop ${row} `, townOf(row).toLowerCase(), `${row} kg`, 'opn'];
const clean = (row: number) => [`R${row}`, `Shop ${row}`, townOf(row), `${row}`, 'open'];
const csvOf = (rows: string[][]) => [HEADER, ...rows].join('\n');

async function chooseFile(page, name, text) {
  await openTab(page, 'Files');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Load the next file' }).click();
  await (await chooser).setFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
  await expect(page.getByLabel('id is part of the key')).toBeChecked();
}

test('four bulk fixes clean next week’s rows, and then another table', async ({ page }) => {
  test.slow();
  await openCsv(page, 'shops', csvOf(ids(0, 30).map(dirty)));
  for (const [place, fix] of FIXES.entries()) {
    const { version: basedOn, columns } = await askTable(page, 'getTable');
    const request = { basedOn, fix, columnId: columns[place + 1].id, idempotencyKey: randomUUID(), limit: 0 };
    await askTable(page, 'applyFix', {
      ...request,
      digest: (await askTable(page, 'previewFix', request)).digest,
    });
  }
  const steps = page.getByRole('list', { name: 'Steps' }).getByRole('listitem');
  const dialog = page.getByRole('dialog');
  const expectTable = async (rows) => expect(rowsOf(await readDownload(await download(page)))).toEqual(rows);

  await test.step('a file of new rows is appended, and all 80 of its cells are fixed', async () => {
    await chooseFile(page, 'week 2.csv', csvOf(ids(30, 50).map(dirty)));
    await page.getByRole('button', { name: 'Compare with the table' }).click();
    await expect(page.getByText('Replacing removes 30 rows')).toBeVisible();
    await checkScreen(page);
    await page.getByRole('button', { name: 'Append instead' }).dblclick();
    await expect(page.getByRole('radio', { name: /^Append/ })).toBeChecked();
    await expect(page.getByText('Fixed by the recipe: 80 cells')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Load the file' })).toBeInViewport();
    await page.getByRole('button', { name: 'Load the file' }).click();
    const card = page.getByRole('article', { name: 'week 2.csv' });
    await expect(card.getByRole('table', { name: 'Fixed by the recipe' }).getByRole('row')).toHaveCount(5);
    await expect(card.getByRole('list', { name: 'Drift' })).toContainText(
      'town has a new category in 20 cells',
    );
    await expectTable(ids(0, 50).map(clean));
  });

  await test.step('what needs a person leads to its cell, which names the step', async () => {
    const { version: basedOn, columns } = await askTable(page, 'getTable');
    const report = { row: 30, columnId: columns[2].id, note: 'We have no shop there' };
    await askTable(page, 'reportCell', { ...report, basedOn, idempotencyKey: randomUUID() });
    const open = page.getByRole('region', { name: 'New, and needs a person' });
    await expect(open).toContainText(report.note);
    await checkScreen(page);
    await open.getByRole('link', { name: 'town, row 31' }).click();
    await expect(cellAt(page, 30, 2)).toHaveText('York');
    await expect(panelOf(page)).toContainText(/Recipe step: .* in “town”/);
  });

  await test.step('the same file is not appended twice', async () => {
    await chooseFile(page, 'again.csv', csvOf(ids(30, 50).map(dirty)));
    await page.getByRole('radio', { name: /^Append/ }).check();
    await page.getByRole('button', { name: 'Compare with the table' }).click();
    await expect(page.getByText('appended already, as week 2.csv')).toBeVisible();
  });

  await test.step('steps are moved by the keyboard and switched off', async () => {
    await openTab(page, 'Recipe');
    await steps.first().getByRole('button', { name: /down$/ }).focus();
    for (let press = 0; press < 4; press++) await page.keyboard.press('Enter');
    await expect(steps.last().getByRole('button', { name: /down$/ })).toBeFocused();
    await steps.first().getByRole('checkbox').uncheck();
    await expect.poll(async () => (await askTable(page, 'getRecipe')).steps[0].isOff).toBe(true);
    await page.reload();
    await expect(steps).toContainText([/town.*Off/, 'weight', 'state', 'shop']);
    await checkScreen(page);
  });

  await test.step('it is exported, and applied to another table or refused whole', async () => {
    await page.getByRole('button', { name: 'Export…' }).click();
    await expect(dialog).toContainText('4 steps');
    await checkScreen(page);
    const started = page.waitForEvent('download');
    await dialog.getByRole('button', { name: 'Download' }).click();
    const text = await readFile(await (await started).path(), 'utf8');

    await openCsv(page, 'kiosks', csvOf([dirty(7)]));
    await openTab(page, 'Recipe');
    await page.getByRole('button', { name: 'Apply a recipe…' }).click();
    const give = (recipe: string) =>
      dialog
        .getByLabel('Recipe file')
        .setInputFiles({ name: 'shops.json', mimeType: 'application/json', buffer: Buffer.from(recipe) });
    await give(text.replaceAll('"state"', '"status"'));
    await expect(dialog.getByRole('alert')).toContainText('There is no column “status”');
    await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled();
    await give(text);
    await expect(dialog.getByRole('table').getByRole('row')).toHaveCount(4);
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Apply' }).dblclick();
    await expect(steps).toHaveCount(3);
    await expectTable([clean(7).with(2, 'leeds')]);
  });
});
