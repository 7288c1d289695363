import { expect, test } from '@playwright/test';
import { createAdmin } from './steps/account';
import { openSample } from './steps/cleaning';

// Every other spec waits for this one, so it is kept short.
test('a newcomer creates the admin, and opens the sample', async ({ page }) => {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await createAdmin(page);
  await openSample(page);
  expect(faults).toEqual([]);
});
