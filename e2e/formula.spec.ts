import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt } from './steps/cleaning';
import { applyDialog, openFromMenu } from './steps/reshape';
import { checkScreen } from './steps/screen';
import { openCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

test('a formula is completed, explained and checked as it is typed', async ({ page }) => {
  await openCsv(page, 'prices', 'Town,Unit price\nEly,2.55\nRye,0.1');
  const dialog = await openFromMenu(page, 'Unit price', 'Transform', 'Use a formula');
  const field = dialog.getByRole('textbox', { name: 'Formula' });
  const list = dialog.getByRole('listbox', { name: 'Columns and functions' });
  const { keyboard } = page;

  await field.fill('r');
  await expect(dialog).toContainText('more: keep typing');
  await checkScreen(page);
  await keyboard.type('ou');
  await keyboard.press('Enter');
  await keyboard.type('[');
  await keyboard.press('ArrowDown');
  await expect(list.getByRole('option', { selected: true })).toContainText('[Unit price]');
  await keyboard.press('Escape');
  await expect(list).toBeHidden();
  await keyboard.type('pri');
  await keyboard.press('Tab');
  await expect(field).toHaveValue('ROUND([Unit price]');
  await keyboard.press('Control+z');
  await expect(field).toHaveValue('ROUND([pri');
  await keyboard.press('Control+Shift+z');
  await keyboard.type(' * 1.2, ');
  await expect(dialog.locator('code strong')).toHaveText('decimals?');

  await keyboard.type('1) & [Twon] & 1');
  await expect(field).toHaveAccessibleDescription(/Did you mean \[Town\]\?/);
  await expect(dialog.locator('mark', { hasText: '[Twon]' })).toBeVisible();
  await checkScreen(page);

  await field.fill('ROUND([Unit price] * 1.2, 1) & " in " & tow');
  await list.getByRole('option', { name: '[Town]' }).click();
  await applyDialog(page);
  await expect(cellAt(page, 0, 2)).toHaveText('3.1 in Ely');
});
