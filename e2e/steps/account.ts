import { expect } from '@playwright/test';
import { checkScreen } from './screen';

export const ADMIN = { name: 'Test Admin', email: 'admin@example.test', password: 'a long enough password' };

/** The password of everyone who is invited. */
export const PASSWORD = 'another long password';

/** Signing in takes time, so the first run's session serves every later test. */
export const ADMIN_SESSION = 'test-results/admin-session.json';

export async function createAdmin(page) {
  await page.goto('/');
  await expect(page.getByRole('heading', { name: 'Create the admin account' })).toBeVisible();
  await checkScreen(page);
  await page.getByLabel('Name').fill(ADMIN.name);
  await page.getByLabel('Email').fill(ADMIN.email);
  await page.getByLabel('Password').fill(ADMIN.password);
  await page.getByRole('button', { name: 'Create account' }).click();
  await expect(page.getByRole('heading', { name: 'Clean your first table' })).toBeVisible();
  await checkScreen(page);
  await page.context().storageState({ path: ADMIN_SESSION });
}

/** A page in a context of its own, where nobody is signed in. */
export async function strangersPage(browser) {
  // Or the context would take the session that the test file uses.
  const context = await browser.newContext({ storageState: { cookies: [], origins: [] } });
  return context.newPage();
}

export async function signIn(page, email, password) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

/** Finishes the dialog that makes a link, and returns the link. */
export async function takeLink(adminPage) {
  await adminPage.getByRole('button', { name: 'Make the link' }).click();
  const field = adminPage.getByRole('textbox', { name: 'Link' });
  await expect(field).toBeFocused();
  const link = await field.inputValue();
  await adminPage.getByRole('button', { name: 'Done' }).click();
  return link;
}

async function makeInvitation(adminPage, { name, email }) {
  await adminPage.goto('/people');
  await adminPage.getByRole('button', { name: 'Invite', exact: true }).click();
  await adminPage.getByLabel('Name', { exact: true }).fill(name);
  await adminPage.getByLabel('Email', { exact: true }).fill(email);
  return takeLink(adminPage);
}

/** Opens a link, chooses the password, and ends signed in. */
export async function followLink(page, link, password) {
  // A field that is filled before the page's scripts have arrived is lost.
  await page.goto(link, { waitUntil: 'networkidle' });
  await page.getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Account' })).toBeVisible();
}

/** Invites someone, who joins. Returns their page, and leaves the admin's on the list of people. */
export async function invite(adminPage, browser, person) {
  const link = await makeInvitation(adminPage, person);
  const page = await strangersPage(browser);
  await followLink(page, link, PASSWORD);
  return page;
}
