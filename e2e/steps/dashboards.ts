import { expect } from '@playwright/test';

/** A person's record in one kind of work, such as "2 of 3", on the Expertise dashboard. */
export async function expectRecord(page, dataset, name, work, record) {
  await page.goto(`${dataset}/dashboard/expertise?work=${work}`);
  await expect(page.getByRole('row', { name })).toContainText(record);
}
