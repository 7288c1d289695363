import { expect } from '@playwright/test';
import { call } from './set-up';

export const openTab = (page, name) =>
  page.getByRole('navigation', { name: 'Dataset' }).getByRole('link', { name }).click();

export const cellAt = (page, row, column) =>
  page.locator(`[role=row][aria-rowindex="${row + 2}"] [role=gridcell][aria-colindex="${column + 2}"]`);

export const panelOf = (page) => page.getByRole('complementary', { name: 'Cell' });

export const rowHeading = (page) => page.getByRole('region', { name: 'Row to label' }).getByRole('heading');

export const shownRow = async (page) => Number((await rowHeading(page).innerText()).replace(/\D/g, '')) - 1;

/** Moves to a field of the labelling form with the arrow keys. */
export async function moveToField(page, column) {
  const fields = page.getByRole('region', { name: 'Row to label' }).getByRole('listitem');
  const active = await fields.evaluateAll((items) => items.findIndex((item) => item.ariaCurrent === 'true'));
  for (let step = 0; step < Math.abs(column - active); step++) {
    await page.keyboard.press(column > active ? 'ArrowDown' : 'ArrowUp');
  }
  await expect(fields.nth(column)).toHaveAttribute('aria-current', 'true');
}

/** Waits until the question on screen takes an answer, which is no sooner than a person could have seen it. */
export const whenAsked = (page) =>
  expect(
    page
      .getByRole('region', { name: /^(Row to label|Pattern|Pair|Task)$/ })
      .locator('button[aria-disabled=false]')
      .first(),
  ).toBeVisible();

export async function answer(page, key) {
  await whenAsked(page);
  await page.keyboard.press(key);
}

/** Labels the row on screen from the keyboard alone, as someone who knows the truth would. */
export async function labelShownRow(page, dirty, clean) {
  const row = await shownRow(page);
  for (const [column, truth] of clean[row].entries()) {
    if (truth === dirty[row][column]) continue;
    await moveToField(page, column);
    await page.keyboard.press('e');
    await expect(page.getByRole('textbox')).toBeFocused();
    await (truth === '' ? page.keyboard.press('Delete') : page.keyboard.insertText(truth));
    await page.keyboard.press('Enter');
  }
  await answer(page, 'Control+Enter');
  await expect(
    page.getByRole('heading', { name: `Row ${(row + 1).toLocaleString('en')}`, exact: true }),
  ).toBeHidden();
  return row;
}

/** Calls a use-case on the table that is open, as its pages do. */
export const askTable = (page, name, input = {}) =>
  call(page, name, { tableId: page.url().match(/tables\/([\w-]+)/)[1], ...input });

/** Waits until the workers have learned from everything so far. */
export async function runsToFinish(page) {
  await expect(async () => {
    expect((await askTable(page, 'getTable')).run.state).toBe('succeeded');
  }).toPass({ timeout: 60_000, intervals: [100, 250] });
  await expect(page.getByRole('progressbar', { name: 'Run' })).toBeHidden();
}

/** Presses Y or N on the pattern on screen, and waits for the decision to be recorded. */
export async function decidePattern(page, key) {
  await expect(page.getByRole('button', { name: /^Accept \d/ })).toBeEnabled();
  const decided = page.waitForResponse('**/decideProposals');
  const relisted = page.waitForResponse('**/listPatterns');
  await page.keyboard.press(key);
  expect((await decided).ok()).toBe(true);
  await relisted;
}
