import { generateSample } from '@emend/sample';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import {
  answer,
  cellAt,
  decidePattern,
  labelShownRow,
  moveToField,
  openTab,
  panelOf,
  rowHeading,
  runsToFinish,
  shownRow,
} from './steps/cleaning';
import { csvOf, rowsOf } from './steps/files';
import { gridInputOf } from './steps/keyboard';
import { checkScreen } from './steps/screen';
import { importCsv, openSample } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });
// This spec starts last, and on one worker would leave the others idle.
test.describe.configure({ mode: 'parallel' });

const sample = generateSample();
const [dirty, clean] = [rowsOf(sample.dirty), rowsOf(sample.clean)];

async function typeIntoCell(page, value) {
  await expect(panelOf(page)).toHaveAttribute('aria-busy', 'false');
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'New value' }).fill(value);
}

test('the grid is driven from the keyboard, and its view lives in the address', async ({ page }) => {
  await openSample(page);
  await page.keyboard.press('Control+End');
  await expect(cellAt(page, 1199, 8)).toHaveText(dirty[1199][8]);
  expect(await page.getByRole('row').count()).toBeLessThan(60);

  await page.keyboard.press('Home');
  await typeIntoCell(page, 'edited');
  await page.keyboard.press('Enter');
  await expect(cellAt(page, 1199, 0)).toHaveText('edited');
  await expect(page.getByText('Edited Order in row 1200')).toBeVisible();
  // Neither the edit nor the run that follows it may cost the grid its place or the keyboard.
  await runsToFinish(page);
  await expect(cellAt(page, 1199, 0)).toBeInViewport();
  await expect(gridInputOf(page)).toBeFocused();
  await page.keyboard.press('Control+z');
  await expect(cellAt(page, 1199, 0)).toHaveText(dirty[1199][0]);
  await expect(panelOf(page)).toContainText('Undone');

  await page.getByRole('searchbox').fill('teapot');
  await page.getByRole('columnheader', { name: 'Order', exact: true }).getByTitle('Sort by').click();
  await expect(page).toHaveURL(/sort=\d/);
  await page.getByRole('columnheader', { name: 'Order', exact: true }).getByTitle('Sort by').click();
  await expect(page).toHaveURL(/descending/);
  await page.reload();
  const found = dirty.filter((cells) => cells.some((value) => /teapot/i.test(value)));
  await expect(page.getByText(`${found.length} of 1,200 rows`)).toBeVisible();
  await expect(cellAt(page, 0, 0)).toHaveText(found.at(-1)[0]);
});

test('the history shows a change’s cells, compares versions, and previews an undo', async ({ page }) => {
  await openSample(page);
  for (const value of ['first', 'second']) {
    await typeIntoCell(page, value);
    await page.keyboard.press('Control+Enter');
    await expect(cellAt(page, 0, 0)).toHaveText(value);
    await expect(page.getByTestId('cell-value')).toHaveText(value);
  }
  await openTab(page, 'History');
  const changes = page.getByRole('list', { name: 'Changes' });
  await changes.getByRole('button', { name: '1 cell' }).first().click();
  await expect(changes.getByRole('table')).toContainText(/first.*second/);

  await page.getByRole('button', { name: 'Undo version 2' }).click();
  await expect(page.getByRole('list', { name: '1 cell kept by later work' })).toContainText(
    /second.*Test Admin/,
  );
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await expect(changes).toContainText('Undone by Test Admin in version 4');

  await page.getByRole('link', { name: 'Compare version 1 with the newest' }).click();
  await expect(page.getByRole('row').last()).toContainText(`${dirty[0][0]}second`);
  await page.getByLabel('To version').fill('2');
  await expect(page).toHaveURL(/to=2/);
  await page.getByRole('link', { name: 'View the table at version 2' }).click();
  await expect(cellAt(page, 0, 0)).toHaveText('first');
});

test('labelling can skip, go back and resume, and never waits for a save', async ({ page }) => {
  await openSample(page);
  await openTab(page, 'Label');
  const skipped = await shownRow(page);
  await answer(page, 's');
  await expect.poll(() => shownRow(page)).not.toBe(skipped);

  // The save is held back, and then lost.
  await page.waitForLoadState('networkidle');
  const first = await shownRow(page);
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/labelRow', (route) => held.then(() => route.abort()));
  await moveToField(page, 0);
  await page.keyboard.press('w');
  await answer(page, 'Control+Enter');
  await expect.poll(() => shownRow(page)).not.toBe(first);
  release();
  await page.getByRole('button', { name: 'Open it' }).click();
  await expect.poll(() => shownRow(page)).toBe(first);
  await page.unroute('**/labelRow');
  await page.getByRole('button', { name: 'Save with 1 error' }).click();
  await expect(page.getByRole('link', { name: 'Label 1/20' })).toBeVisible();

  const second = await rowHeading(page).innerText();
  await page.reload();
  await expect(rowHeading(page)).toHaveText(second);
  await page.keyboard.press('b');
  await expect(page.getByText('Already labelled')).toBeVisible();
  await moveToField(page, 0);
  await expect(page.getByRole('button', { name: 'Wrong, value unknown' })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  await page.keyboard.press('r');
  await answer(page, 'Control+Enter');
  await expect(rowHeading(page)).toHaveText(second);
  await openTab(page, 'History');
  await expect(page.getByRole('list', { name: 'Changes' }).getByRole('listitem').first()).toContainText(
    `Labelled row ${first + 1}: no errors`,
  );

  await page.keyboard.press('Control+z');
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText(
    `Restored: Labelled row ${first + 1}: 1 error`,
  );
  await openTab(page, 'Label');
  await page.getByRole('button', { name: 'Back' }).click();
  await page.getByRole('button', { name: 'Withdraw the label' }).click();
  await expect(page.getByRole('link', { name: 'Label 0/20' })).toBeVisible();
  await expect(rowHeading(page)).toHaveText(second);
});

test('an unticked cell stays open, and an accepted pattern can be undone', async ({ page }) => {
  await openSample(page);
  await openTab(page, 'Label');
  for (let labelled = 0; labelled < 8; labelled++) await labelShownRow(page, dirty, clean);
  await expect(page.getByRole('link', { name: 'Label 8/20' })).toBeVisible();
  await runsToFinish(page);
  await openTab(page, 'Review');
  const accept = page.getByRole('button', { name: /^Accept \d/ });
  await expect(accept).toBeEnabled();
  const size = Number((await accept.innerText()).match(/\d+/)[0]);
  await page.keyboard.press('x');
  await decidePattern(page, 'y');
  await expect(page.getByText(`Accepted ${size - 1} repairs`)).toBeVisible();

  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText(`Undid: Accepted ${size - 1} repairs`)).toBeVisible();
  await runsToFinish(page);
  await expect(page.getByRole('navigation', { name: 'Patterns' })).toContainText(`${size} cells`);
  await page.keyboard.press('Control+Shift+z');
  await expect(page.getByText(`Redid: Accepted ${size - 1} repairs`)).toBeVisible();
});

test('a run shows its progress, can be cancelled, and can be run again', async ({ page }) => {
  const large = csvOf(generateSample({ rows: 50_000 }).dirty);
  const runAgain = page.getByRole('button', { name: 'Run again' });
  // Only a table's first run lasts long, so if it ends before the click reaches it, it takes another table.
  await expect(async () => {
    await page.goto(`${(await importCsv(page, 'large', large)).table}/runs`);
    await expect(page.getByRole('progressbar', { name: 'Run' })).toBeVisible();
    await page.getByRole('button', { name: 'Cancel the run' }).click();
    await expect(runAgain).toBeVisible();
  }).toPass({ timeout: 240_000 });
  await expect(page.getByRole('row').nth(1)).toContainText('Cancelled');
  await checkScreen(page);

  await runAgain.click();
  await runsToFinish(page);
  await expect(page.getByRole('row').nth(1)).toContainText('Done');
  await expect(page.getByRole('row').nth(2)).toContainText('Cancelled');
  await page.getByRole('button', { name: 'Run now' }).click();
  await expect(page.getByRole('row').nth(3)).toContainText('Cancelled');
});

test('the doubtful cells are one key away, in the grid and in a label, and can be confirmed together', async ({
  page,
}) => {
  await openSample(page);
  await runsToFinish(page);
  await expect(page.getByRole('button', { name: /^Proposed [1-9]/ })).toBeVisible();
  await page.getByRole('grid').press('Alt+j');
  await expect(
    panelOf(page)
      .getByText(/^(Proposed|Flagged)$/)
      .first(),
  ).toBeVisible();

  await openTab(page, 'Label');
  const form = page.getByRole('region', { name: 'Row to label' });
  const take = form.getByRole('button', { name: /^Take \d+ proposal/ });
  await expect(rowHeading(page)).toBeVisible();
  while (!(await take.isVisible())) {
    const row = await rowHeading(page).innerText();
    await answer(page, 's');
    await expect(rowHeading(page)).not.toHaveText(row);
  }
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('.');
  await expect(form.locator('[aria-current=true]').getByLabel('Looks wrong')).toBeVisible();
  const offerCount = Number((await take.innerText()).match(/\d+/)[0]);
  await page.keyboard.press('a');
  await expect(form.getByLabel('Corrected')).toHaveCount(offerCount);

  await openTab(page, 'Table');
  await page.getByRole('button', { name: /^Proposed [1-9]/ }).click();
  await page.getByRole('button', { name: 'Keep these as they are' }).click();
  await checkScreen(page);
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Keep \d+ cells/ })
    .click();
  await expect(page.getByText(/^Confirmed \d+ cells of Order/)).toBeVisible();
});
