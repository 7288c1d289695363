import { expect } from '@playwright/test';

export const ADMIN = { name: 'Test Admin', email: 'admin@example.test', password: 'a long enough password' };

/** Sign-ins are rate-limited, so the first run's session serves every later test. */
export const ADMIN_SESSION = 'test-results/admin-session.json';

export async function createAdmin(page) {
  await page.goto('/');
  await expect(page.getByRole('heading', { name: 'Create the admin account' })).toBeVisible();
  await page.getByLabel('Name').fill(ADMIN.name);
  await page.getByLabel('Email').fill(ADMIN.email);
  await page.getByLabel('Password').fill(ADMIN.password);
  await page.getByRole('button', { name: 'Create account' }).click();
  await expect(page.getByRole('heading', { name: 'Clean your first table' })).toBeVisible();
  await page.context().storageState({ path: ADMIN_SESSION });
}
