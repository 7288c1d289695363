import { expect } from '@playwright/test';

/** A daily one, for a table that has a source. `fill` changes the form before it is saved. */
export async function makeSchedule(page, table, fill = async () => {}) {
  await page.goto(`${table}/loads/schedule`);
  await page.getByRole('button', { name: 'Make a schedule' }).click();
  await fill();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

/** For a schedule's first load. */
export async function runScheduleNow(page, table) {
  await page.goto(`${table}/loads/schedule`);
  await page.getByRole('button', { name: 'Run now' }).click();
  await expect(page.getByRole('cell', { name: 'Loaded', exact: true })).toBeVisible({ timeout: 90_000 });
}
