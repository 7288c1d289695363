import { expect, test } from '@playwright/test';
import { createAdmin } from './steps/account';
import { cellAt } from './steps/cleaning';

// Every other spec waits for this one, so it is kept short.
test('a newcomer creates the admin, and opens the sample', async ({ page }) => {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await createAdmin(page);

  // The inbox can hear of the first dataset before the button hears that its import has ended.
  const inbox = page.getByRole('heading', { name: 'Inbox' }).waitFor();
  await page.route('**/getRun', (route) => inbox.then(() => route.continue()));
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await expect(cellAt(page, 0, 0)).toHaveText(/\S/);
  expect(faults).toEqual([]);
});
