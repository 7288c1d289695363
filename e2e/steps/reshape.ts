import { expect } from '@playwright/test';
import { askTable } from './cleaning';

export const previewOf = (page) => page.getByRole('dialog').getByRole('region', { name: 'Preview' });

export const headersOf = (page) =>
  page
    .getByRole('grid')
    .getByRole('columnheader')
    .evaluateAll((headers) => headers.slice(1).map(({ ariaLabel }) => ariaLabel));

/** Goes down a column's menu and its submenu, and returns the dialog that opens. */
export async function openFromMenu(page, column, ...items) {
  await page.getByRole('button', { name: `Menu of ${column}`, exact: true }).click();
  for (const name of items)
    await page
      .getByRole('menu')
      .last()
      .getByRole('menuitem', { name: new RegExp(`^${name}`) })
      .click();
  return page.getByRole('dialog');
}

/** Presses the dialog's main button, once its preview has come. */
export async function applyDialog(page) {
  await page.getByRole('dialog').locator('[data-hotkey="mod+enter"]').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

/** The whole table as lines of text, with its header first. */
export async function linesOf(page) {
  const { columns, rows } = await askTable(page, 'readRows', { offset: 0, limit: 500 });
  return [columns.map(({ title }) => title), ...rows.map(({ cells }) => cells.map(({ value }) => value))].map(
    (line) => line.join(' / '),
  );
}
