import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { signal } from './steps/answers';
import { askTable, cellAt, openTab, panelOf } from './steps/cleaning';
import { applyDialog, headersOf, linesOf, openFromMenu, previewOf } from './steps/reshape';
import { checkDialog, checkScreen } from './steps/screen';
import { call, openCsv, post } from './steps/set-up';
import { newPerson, setRoles } from './steps/team';

test.use({ storageState: ADMIN_SESSION });
test.describe.configure({ mode: 'parallel' });

const PLOTS = `Keeper,Site,Crops,Sown
"Ash, Tom",N,leek|kale,25/03/2024
"Birch, Una",,pea,02/04/2024
"Cedar, Vi",S,kale|bean|pea,soon
"Ash, Tom",S,leek,17/05/2024`;

const summaries = async (page) =>
  (await askTable(page, 'listChangesets')).changesets.map(({ summary }) => summary);

test('columns are split, merged, converted and looked up, and each step can be undone', async ({ page }) => {
  await openCsv(page, 'Plots', PLOTS);
  const { dataset } = await askTable(page, 'getTable');
  const { uploadId } = await post(
    page,
    '/internal/upload?name=sites.csv',
    Buffer.from('Site,Soil\nN,clay\nS,loam'),
  );
  await call(page, 'startImport', { uploadId, datasetId: dataset.id, name: 'Sites', settings: {} });

  await test.step('a split guesses its separator, and a double click applies it once', async () => {
    const dialog = await openFromMenu(page, 'Keeper', 'Transform', 'Split into columns');
    await expect(dialog.getByLabel('Separator')).toHaveValue(',');
    await dialog.getByLabel('Name of part 1').fill('Last');
    await dialog.getByLabel('Name of part 2').fill('Site');
    await expect(dialog.getByRole('alert')).toContainText('Site');
    await dialog.getByLabel('Name of part 2').fill('First');
    await expect(previewOf(page).getByRole('row').nth(2).getByRole('cell')).toHaveText([
      '1',
      'Ash, Tom',
      'Ash',
      'Tom',
    ]);
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Split', exact: true }).dblclick();
    await expect.poll(() => headersOf(page)).toEqual(['Last', 'First', 'Site', 'Crops', 'Sown']);
    expect(await summaries(page)).toHaveLength(2);
    await expect(panelOf(page)).toContainText('Split “Keeper”');
  });

  await test.step('Ctrl+Z takes it back, and a redo returns it', async () => {
    await page.keyboard.press('Control+z');
    await expect(cellAt(page, 0, 0)).toHaveText('Ash, Tom');
    await page.keyboard.press('Control+Shift+z');
    await expect(cellAt(page, 0, 0)).toHaveText('Ash');
  });

  await test.step('the other steps on columns', async () => {
    const dialog = await openFromMenu(page, 'First', 'Transform', 'Merge columns');
    await dialog.getByLabel('column 2', { exact: true }).selectOption('Last');
    await dialog.getByLabel('Name').fill('Name');
    await applyDialog(page);
    await openFromMenu(page, 'Site', 'Transform', 'Fill down');
    await applyDialog(page);
    await openFromMenu(page, 'Site', 'Transform', 'Look up');
    await applyDialog(page);
    await openFromMenu(page, 'Sown', 'Transform', 'Convert');
    await dialog.getByLabel('Type').selectOption('Date');
    await expect(dialog.getByRole('note').first()).toContainText(/fails on 1 cell.*row 3, “soon”/);
    await dialog.getByRole('button', { name: 'Month first' }).click();
    await expect(previewOf(page)).toContainText('2024-02-04');
    await dialog.getByRole('button', { name: 'Day first' }).click();
    await applyDialog(page);
    await openFromMenu(page, 'Soil', 'Transform', 'Use a formula');
    await dialog.getByLabel('Formula').fill('UPPER([Soil])');
    await applyDialog(page);
    await openFromMenu(page, 'Soil', 'Column', 'Remove');
    await applyDialog(page);
    await openFromMenu(page, 'Sown', 'Column', 'Move');
    await dialog.getByLabel('Place').selectOption('First');
    await applyDialog(page);
    // Enter comes before the preview does.
    await openFromMenu(page, 'New Soil', 'Column', 'Rename');
    await expect(dialog.getByLabel('Name')).toBeFocused();
    await page.keyboard.type('Ground\n');
    await expect(dialog).toBeHidden();
    expect(await linesOf(page)).toEqual([
      'Sown / Name / Site / Ground / Crops',
      '2024-03-25 / Tom Ash / N / CLAY / leek|kale',
      '2024-04-02 / Una Birch / N / CLAY / pea',
      'soon / Vi Cedar / S / LOAM / kale|bean|pea',
      '2024-05-17 / Tom Ash / S / LOAM / leek',
    ]);
  });

  await test.step('History has each step, and says which need the one to be undone', async () => {
    await openTab(page, 'History');
    const split = page.getByRole('listitem').filter({ hasText: /^Version 2Split “Keeper”/ });
    await expect(split).toContainText('Test Admin');
    await split.getByRole('button', { name: 'Undo' }).click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Merge “First”');
    await expect(page.getByRole('dialog').getByRole('button', { name: 'Undo' })).toBeDisabled();
  });
});

test('rows are split, joined, merged, added and removed', async ({ page }) => {
  await openCsv(page, 'Rows of plots', PLOTS);
  const before = await linesOf(page);
  await checkDialog(page, 'Menu of rows', 'Merge duplicates', page.locator('[data-grid-input]'));
  const dialog = await openFromMenu(page, 'Crops', 'Rows', 'Split lists');
  await applyDialog(page);
  await expect(page.getByText('7 rows', { exact: true })).toBeVisible();
  await openFromMenu(page, 'Crops', 'Rows', 'Join rows');
  await applyDialog(page);
  expect(await linesOf(page)).toEqual(before);

  await openFromMenu(page, 'Sown', 'Rows', 'Merge duplicates');
  await expect(previewOf(page)).toHaveText('This would change no row.');
  await expect(dialog.getByRole('button', { name: 'Merge', exact: true })).toBeDisabled();
  await dialog.getByRole('checkbox', { name: 'Keeper' }).check();
  await dialog.getByRole('checkbox', { name: 'Sown' }).uncheck();
  await dialog.getByRole('button', { name: 'Add a rule' }).click();
  await dialog.getByLabel('What rule 1 keeps').selectOption('A list of them all');
  await applyDialog(page);
  await openFromMenu(page, 'rows', 'Add a row');
  await dialog.getByLabel('Keeper').fill('Elm, Wyn');
  await applyDialog(page);
  await cellAt(page, 1, 0).click();
  await openFromMenu(page, 'rows', 'Remove rows');
  await expect(previewOf(page)).toContainText('Birch, Una');
  await applyDialog(page);
  await page.getByRole('searchbox', { name: 'Search' }).fill('bean');
  await page.getByRole('button', { name: 'Remove these' }).click();
  await applyDialog(page);
  expect((await linesOf(page)).slice(1)).toEqual([
    'Ash, Tom / N; S / leek|kale / 25/03/2024',
    'Elm, Wyn /  /  / ',
  ]);
});

test('only what the preview shows is applied, and only to the rows chosen', async ({ page }) => {
  await openCsv(page, 'Previewed plots', PLOTS);
  await page.getByRole('searchbox', { name: 'Search' }).fill('Ash');
  const dialog = await openFromMenu(page, 'Crops', 'Transform', 'Use a formula');
  await expect(dialog.getByRole('radio', { name: 'The rows of this view' })).toBeChecked();
  await dialog.getByLabel('Put the result in').selectOption({ index: 0 });
  const apply = dialog.getByRole('button', { name: 'Change the column' });
  const slow = signal();
  await page.route('**/previewStep', (route) => slow.promise.then(() => route.continue()));
  await dialog.getByLabel('Formula').fill('UPPER([Crops])');
  await expect(apply).toBeDisabled();
  await page.keyboard.press('Control+Enter');
  slow.resolve();
  await expect(previewOf(page)).toContainText('LEEK|KALE');
  expect(await summaries(page)).toHaveLength(1);

  // The page does not hear of this edit until its step is refused.
  const table = await askTable(page, 'getTable');
  await page.route('**/getTable', (route) => route.fulfill({ json: table }));
  const cell = { columnId: table.columns[2].id, row: 0, value: 'leek|okra' };
  await askTable(page, 'setCell', { ...cell, basedOn: table.version, idempotencyKey: crypto.randomUUID() });
  await apply.click();
  await expect(dialog.getByRole('button', { name: 'Preview again' })).toBeVisible();
  await page.unroute('**/getTable');
  await expect(previewOf(page)).toContainText('LEEK|OKRA');
  await applyDialog(page);
  expect((await linesOf(page)).map((line) => line.split(' / ')[2])).toEqual([
    'Crops',
    'LEEK|OKRA',
    'pea',
    'kale|bean|pea',
    'LEEK',
  ]);
});

test('another person keeps their view, their widths and what they are typing', async ({ page, browser }, {
  workerIndex,
}) => {
  await openCsv(page, 'Shared plots', PLOTS);
  const { dataset, columns } = await askTable(page, 'getTable');
  const other = await newPerson(page, browser, `Reshaper${workerIndex}`);
  await setRoles(page, dataset.id, `Reshaper${workerIndex}`, { curator: true });
  const facets = JSON.stringify([{ kind: 'blank', columnId: columns[1].id, exclude: true }]);
  await other.goto(`${page.url()}?facets=${facets}&sort=${columns[3].id}&open=${columns[2].id}`);
  await expect(other.getByText('3 of 4 rows')).toBeVisible();
  const crops = other.getByRole('columnheader', { name: 'Crops' });
  const { x, y, width } = await crops.boundingBox();
  await other.mouse.move(x + width - 3, y + 10);
  await other.mouse.down();
  await other.mouse.move(x + width + 57, y + 10);
  await other.mouse.up();
  await other.getByRole('gridcell', { name: 'leek|kale' }).click();
  await other.keyboard.type('ch');

  await openFromMenu(page, 'Keeper', 'Transform', 'Split into columns');
  await applyDialog(page);
  await expect.poll(() => headersOf(other)).toContain('Keeper 2');
  await other.keyboard.type('a');
  await openFromMenu(page, 'Site', 'Column', 'Remove');
  await applyDialog(page);
  await expect(other.getByText('Left out: 1 filter')).toBeVisible();
  await other.keyboard.type('rd\n');
  await expect.poll(() => linesOf(page)).toContain('Ash / Tom / chard / 25/03/2024');
  expect((await crops.boundingBox()).width).toBe(width + 60);
  await expect(other.getByRole('columnheader', { name: 'Sown' })).toHaveAttribute('aria-sort', 'ascending');
  await expect(other.getByRole('region', { name: 'Facets of Crops' })).toContainText('chard');

  await page.keyboard.press('Control+z');
  await expect(other.getByText('3 of 4 rows')).toBeVisible();
  await other.context().close();
});
