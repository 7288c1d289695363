import { generateSample } from '@emend/sample';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import {
  answer,
  cellAt,
  decidePattern,
  labelShownRow,
  openTab,
  panelOf,
  rowHeading,
  runsToFinish,
} from './steps/cleaning';
import { download, readDownload, rowsOf } from './steps/files';
import { checkScreen } from './steps/screen';
import { openCsv, openSample } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

const sample = generateSample();
const [dirty, clean] = [rowsOf(sample.dirty), rowsOf(sample.clean)];
const patternsOf = (page) => page.getByRole('navigation', { name: 'Patterns' }).getByRole('listitem');
const reviewOf = (page) => page.getByRole('region', { name: 'Pattern' });

test('the joint model proposes before any label, and labelling stays the next step', async ({ page }) => {
  await openSample(page);
  await expect(page.getByRole('button', { name: /^Proposed [1-9]/ })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Label 20 rows' })).toBeVisible();
  await openTab(page, 'Review');
  await expect(page.getByRole('button', { name: /^Accept \d/ })).toBeEnabled();
  await page.getByRole('link', { name: 'Start labelling' }).click();
  await expect(page.getByRole('region', { name: 'Estimate' })).toContainText(
    /About [\d,]+ wrong cells would remain/,
  );
});

test('rejecting most of a pattern casts doubt on the rest of it', async ({ page }) => {
  await openSample(page);
  await runsToFinish(page);
  await openTab(page, 'Review');
  const first = reviewOf(page).getByRole('row').nth(1).getByRole('cell');
  const [row, confidence] = [await first.nth(1).innerText(), await first.last().innerText()];
  const column = await panelOf(page).getByRole('heading', { level: 2 }).innerText();
  await page.keyboard.press('x');
  await decidePattern(page, 'n');
  await runsToFinish(page);

  await openTab(page, 'Table');
  await page.getByRole('searchbox').fill(dirty[Number(row.replace(',', '')) - 1][0]);
  await expect(page.getByText('1 of 1,200 rows')).toBeVisible();
  await cellAt(page, 0, sample.dirty.header.indexOf(column)).click();
  await expect(panelOf(page)).toContainText(`${column}row ${row}`);
  const proposal = panelOf(page).locator('section', { hasText: 'Proposed repair' });
  const now = (await proposal.allInnerTexts()).join().match(/(\d+)%/)?.[1] ?? 0;
  expect(Number(now)).toBeLessThan(Number.parseInt(confidence, 10));
  await expect(page.getByRole('link', { name: 'Label 0/20' })).toBeVisible();
});

test('a run that lands during review moves nothing, and the decision is about what was shown', async ({
  page,
  context,
}) => {
  await openSample(page);
  await runsToFinish(page);
  await openTab(page, 'Review');
  const accept = page.getByRole('button', { name: /^Accept \d/ });
  await expect(accept).toBeEnabled();
  const size = Number((await accept.innerText()).match(/\d+/)[0]);
  await page.keyboard.press('x');
  await page.keyboard.press('ArrowDown');
  const active = reviewOf(page).locator('tr[aria-current=true]');
  await expect(active.getByRole('checkbox')).toBeChecked();
  const shown = await active.innerText();

  // With no labels, the other method proposes nothing at all.
  const other = await context.newPage();
  await other.goto(page.url().replace('review', 'runs'));
  await other.getByRole('radio', { name: 'Raha and Baran' }).click();
  await expect(page.getByText('no longer proposes this')).toBeVisible();
  await expect(patternsOf(page)).toHaveCount(1);
  expect(await active.innerText()).toBe(shown);
  await expect(panelOf(page)).toContainText('Proposed repair');
  await decidePattern(page, 'y');
  await expect(page.getByText(`Accepted ${size - 1} repairs`)).toBeVisible();
  await expect(page.getByRole('heading', { name: 'All reviewed' })).toBeVisible();
});

test('an overlooked error is worth a second look, until its row is saved again', async ({ page }) => {
  const right = Array.from({ length: 14 }, (_, row) => [`P${row + 10}`, `${10 + (row % 3)}`]);
  const parcels = right.map(([id, weight], row) => [id, row % 2 === 0 ? `${weight} kg` : weight]);
  const overlooked = 4;
  await openCsv(page, 'parcels', ['Parcel,Weight', ...parcels].join('\n'));
  await openTab(page, 'Label');
  for (const _ of parcels) await labelShownRow(page, parcels, right.with(overlooked, parcels[overlooked]));
  await expect(page.getByRole('heading', { name: '14 rows labelled' })).toBeVisible();
  await runsToFinish(page);
  const doubts = page.getByRole('region', { name: 'Worth a second look' });
  await expect(doubts.getByRole('button')).toHaveText([/^Row 5, Weight/]);
  const reason = await doubts.getByRole('button').locator('span').last().innerText();

  await openTab(page, 'Table');
  await cellAt(page, overlooked, 1).click();
  await expect(panelOf(page)).toContainText(reason);
  await openTab(page, 'Label');
  await doubts.getByRole('button').click();
  await expect(rowHeading(page)).toHaveText('Row 5');
  await expect(page.getByRole('listitem', { name: 'Weight' })).toContainText(reason);
  await checkScreen(page);
  const saved = page.waitForResponse('**/labelRow');
  await answer(page, 'Control+Enter');
  await saved;
  await runsToFinish(page);
  await page.reload();
  await expect(page.getByRole('region', { name: 'Estimate' })).toBeVisible();
  await expect(doubts).toBeHidden();
});

test('Raha and Baran are one choice away, and clean the table', async ({ page }) => {
  await openSample(page);
  await openTab(page, 'Runs');
  await expect(page.getByRole('radio', { name: 'Joint model' })).toBeChecked();
  await page.getByRole('radio', { name: 'Raha and Baran' }).click();
  await expect(page.getByRole('row').nth(1)).toContainText(/Raha and Baran.*Done/);
  await checkScreen(page);
  await openTab(page, 'Label');
  const labelled = [];
  while (labelled.length < 12) labelled.push(await labelShownRow(page, dirty, clean));
  await expect(page.getByRole('link', { name: 'Label 12/20' })).toBeVisible();
  await runsToFinish(page);
  await expect(page.getByText('Rows labelled · Raha and Baran')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Estimate' })).toBeHidden();

  await openTab(page, 'Review');
  for (let patterns = 0; patterns < 3; patterns++) await decidePattern(page, 'y');
  const repairs = rowsOf(await readDownload(await download(page))).flatMap((cells, row) =>
    cells.flatMap((value, column) =>
      labelled.includes(row) || value === dirty[row][column] ? [] : value === clean[row][column],
    ),
  );
  expect(repairs.length).toBeGreaterThan(50);
  expect(repairs.filter(Boolean).length / repairs.length).toBeGreaterThan(0.85);
});
