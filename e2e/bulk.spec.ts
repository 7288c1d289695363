import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, panelOf } from './steps/cleaning';
import { gridInputOf } from './steps/keyboard';
import { checkScreen } from './steps/screen';
import { call, openCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

const CRATES = ['tree,weight', 'Red Oak,12 kg', 'Red Oak,7 kg', 'red  oak,12 kg', 'Oak Red,30', 'Yew,4 kg'];

test('a curator fixes by example, merges spellings, replaces text and undoes it', async ({ page }) => {
  await openCsv(page, 'crates', CRATES.join('\n'));
  const dialog = page.getByRole('dialog');
  const expectColumn = async (column, values) => {
    await expect(gridInputOf(page)).toBeFocused();
    for (const [row, value] of values.entries()) await expect(cellAt(page, row, column)).toHaveText(value);
  };
  const openFix = async (name) => {
    await page.getByRole('button', { name: 'Fix in bulk' }).click();
    await page.getByRole('menuitem', { name }).click();
  };

  await test.step('one correction brings an offer for the rest', async () => {
    await cellAt(page, 0, 1).click();
    await expect(page.getByTestId('cell-value')).toHaveText('12 kg');
    await page.keyboard.press('Enter');
    await page.getByLabel('New value').fill('12');
    await page.keyboard.press('Enter');
    await expect(panelOf(page)).toContainText('Also change the 1 identical cell');
    await expect(panelOf(page)).toContainText('Use this rule on 3 cells');
    await checkScreen(page);
    await page.keyboard.press('Alt+x');
    await dialog.getByRole('checkbox', { name: 'Change “4 kg”' }).uncheck();
    await expect(dialog.getByRole('button', { name: 'Change 2 cells' })).toBeEnabled();
    await checkScreen(page);
    await page.keyboard.press('Control+Enter');
    await expectColumn(1, ['12', '7', '12', '30', '4 kg']);
  });

  await test.step('similar spellings merge into a typed value, but for one that is unticked', async () => {
    await cellAt(page, 0, 0).click();
    await openFix('Merge similar spellings');
    await dialog.getByRole('checkbox', { name: 'Merge the spellings of “Red Oak”' }).check();
    await dialog.getByRole('checkbox', { name: 'Include “Oak Red”' }).uncheck();
    await dialog.getByLabel('Value to keep').fill('Red oak');
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Change 3 cells' }).click();
    await expectColumn(0, ['Red oak', 'Red oak', 'Red oak', 'Oak Red', 'Yew']);
  });

  await test.step('a pattern is checked as it is typed, and one undo takes all of it back', async () => {
    await openFix('Find and replace');
    await dialog.getByRole('checkbox', { name: 'Regular expression' }).check();
    await dialog.getByLabel('Find', { exact: true }).fill('(\\w+');
    await expect(dialog.getByRole('alert')).toContainText('The pattern cannot be read');
    await dialog.getByLabel('Find', { exact: true }).fill('(\\w+) (\\w+)');
    await dialog.getByLabel('Replace with').fill('$2/$1');
    await expect(dialog.getByRole('button', { name: 'Change 4 cells' })).toBeEnabled();
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Change 4 cells' }).click();
    await expectColumn(0, ['oak/Red', 'oak/Red', 'oak/Red', 'Red/Oak', 'Yew']);
    await page.keyboard.press('Control+z');
    await expectColumn(0, ['Red oak', 'Red oak', 'Red oak', 'Oak Red', 'Yew']);
  });
});

test('a fix keeps its ticks, honours a blank, and can start from a facet', async ({ page }) => {
  await openCsv(page, 'more crates', [...CRATES, 'Elm,N/A'].join('\n'));
  const [dialog, question] = [page.getByRole('dialog'), page.getByRole('alertdialog')];
  const openFix = async (name) => {
    await page.getByRole('button', { name: 'Fix in bulk' }).click();
    await page.getByRole('menuitem', { name }).click();
  };

  await test.step('nothing drops ticked groups without asking', async () => {
    await openFix('Merge similar spellings');
    await dialog.getByRole('checkbox', { name: 'Merge every group on this page' }).check();
    for (const leave of [
      () => page.mouse.click(5, 400),
      () => dialog.getByLabel('What counts as similar').selectOption('ngram'),
      () => dialog.getByLabel('Column').selectOption({ label: 'weight' }),
    ]) {
      await leave();
      await question.getByRole('button', { name: 'Keep editing' }).click();
      await expect(dialog.getByRole('button', { name: 'Change 2 cells' })).toBeEnabled();
    }
  });

  await test.step('Ctrl+Enter works after a second preview', async () => {
    const tableId = new URL(page.url()).pathname.split('/')[2];
    const { columns, version: basedOn } = await call(page, 'getTable', { tableId });
    const cell = { columnId: columns[0].id, row: 3, value: 'Ash' };
    await call(page, 'setCell', { tableId, basedOn, idempotencyKey: 'another-window', ...cell });
    await page.keyboard.press('Control+Enter');
    await dialog.getByRole('button', { name: 'Preview again' }).click();
    await expect(dialog.getByRole('button', { name: 'Change 1 cell' })).toBeEnabled();
    await page.keyboard.press('Control+Enter');
    await expect(cellAt(page, 2, 0)).toHaveText('Red Oak');
  });

  await test.step('an example may blank a value', async () => {
    await cellAt(page, 0, 1).click();
    await openFix('Fix by example');
    await dialog.getByLabel('Example 1: the value now').fill('N/A');
    await dialog.getByRole('button', { name: 'Change 1 cell' }).click();
    await expect(cellAt(page, 5, 1)).not.toContainText('N/A');
  });

  await test.step('a facet’s value is edited whatever is ticked, and its tick follows it', async () => {
    await cellAt(page, 0, 0).click();
    await page.keyboard.press('Alt+l');
    const facet = page.getByRole('region', { name: 'Facets of tree' });
    await facet.getByRole('checkbox', { name: 'Yew 1' }).check();
    for (const [from, to] of [
      ['Red Oak', 'Oak'],
      ['Yew', 'Fir'],
    ]) {
      await facet.getByRole('button', { name: `Edit “${from}”` }).click();
      await dialog.getByLabel('New value').fill(to);
      await dialog.getByRole('button', { name: /^Change [1-9]/ }).click();
      await expect(dialog).toBeHidden();
    }
    await expect(facet.getByRole('checkbox', { name: 'Oak 3', exact: true })).not.toBeChecked();
    await expect(facet.getByRole('checkbox', { name: 'Fir 1' })).toBeChecked();
    await checkScreen(page);
  });
});

test('a curator looks inside lists, in a facet and among spellings', async ({ page }) => {
  await openCsv(page, 'papers', 'authors,year\nSmith | Yew,2020\nYew|Smyth,2021\nSmith,2022\nElm,2023');
  await cellAt(page, 0, 0).click();
  await page.keyboard.press('Alt+l');
  const facets = page.getByRole('region', { name: 'Facets of authors' });
  const separator = facets.getByLabel('Split lists at');
  await separator.fill('|');
  await facets.getByRole('checkbox', { name: 'Yew 2', exact: true }).check();
  await expect(page.getByText('authors lists “Yew”')).toBeVisible();
  await expect(cellAt(page, 2, 0)).toBeHidden();
  await checkScreen(page);
  await separator.fill('');
  await expect(facets.getByRole('checkbox', { name: 'Yew|Smyth 1' })).toBeVisible();
  await expect(cellAt(page, 3, 0)).toHaveText('Elm');
  await page.goBack();
  await expect(separator).toHaveValue('|');

  await page.getByRole('button', { name: 'Fix in bulk' }).click();
  await page.getByRole('menuitem', { name: 'Merge similar spellings' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Split lists at')).toHaveValue('|');
  await dialog.getByLabel('What counts as similar').selectOption('phonetic');
  await dialog.getByRole('checkbox', { name: 'Merge the spellings of “Smith”' }).check();
  await checkScreen(page);
  await dialog.getByRole('button', { name: 'Change 1 cell' }).click();
  await expect(cellAt(page, 1, 0)).toHaveText('Yew|Smith');
});

test('slow work shows its progress, and can be stopped from the dialog that waits for it', async ({
  page,
}) => {
  const emails = Array.from(
    { length: 40_000 },
    (_, row) => `${(row * 7919).toString(36)}.${row}@mail.example.com`,
  );
  await openCsv(page, 'addresses', ['Email', ...emails].join('\n'));
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Fix in bulk' }).click();
  await page.getByRole('menuitem', { name: 'Find and replace' }).click();
  await dialog.getByRole('checkbox', { name: 'Regular expression' }).check();
  await dialog.getByLabel('Find', { exact: true }).fill('(.?){300}[a-m].{20}');

  const work = page.getByRole('region', { name: 'Work under way' });
  await expect(work.getByRole('progressbar', { name: 'Trying the fix' })).toHaveAttribute('aria-valuenow');
  await work.getByRole('button', { name: 'Stop' }).dblclick();
  await expect(dialog.getByRole('alert')).toContainText('That was cancelled, and nothing has changed.');
  await expect(work).toBeHidden();

  await dialog.getByLabel('Find', { exact: true }).fill('^0');
  await expect(dialog.getByRole('button', { name: 'Change 1 cell' })).toBeEnabled();
});
