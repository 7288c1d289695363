import { existsSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { ADMIN, PASSWORD, strangersPage } from './account';
import { cellAt, panelOf, whenAsked } from './cleaning';
import { call, importCsv, post } from './set-up';

/** Invites someone, and returns a page on which they are signed in. */
export async function newPerson(adminPage, browser, name) {
  const email = `${name.toLowerCase()}@example.test`;
  const { link } = await call(adminPage, 'invitePerson', { name, email });
  const page = await strangersPage(browser);
  await post(page, '/api/auth/reset-password', { token: link.split('/').pop(), newPassword: PASSWORD });
  await post(page, '/api/auth/sign-in/email', { email, password: PASSWORD });
  return page;
}

/** The paper's cast, each in a browser context of their own. They are invited once, and serve every later test. */
export async function join(adminPage, browser, name) {
  expect(test.info().project.name, 'Add this spec to sharedPeople in playwright.config.ts').toBe('team');
  const session = `test-results/${name}-session.json`;
  if (existsSync(session)) return (await browser.newContext({ storageState: session })).newPage();
  const page = await newPerson(adminPage, browser, name);
  await page.context().storageState({ path: session });
  return page;
}

export async function setRoles(page, datasetId, name, roles) {
  const { people } = await call(page, 'listPeople');
  const holder = { userId: people.find((person) => person.name === name).id };
  await call(page, 'setRoles', { datasetId, holder, roles });
}

/** A new dataset, with these roles by name, whose admin gives up every other role. Returns where its pages are. */
export async function addDataset(page, name, rows, team) {
  const added = await importCsv(page, name, rows.join('\n'));
  await setRoles(page, added.datasetId, ADMIN.name, { curator: false, validator: false, expert: false });
  for (const [member, roles] of Object.entries(team))
    await setRoles(page, added.datasetId, member, Object.fromEntries(roles.map((role) => [role, true])));
  return added;
}

/** On the Team screen. */
export async function giveRoles(page, name, ...roles) {
  await page.getByRole('button', { name: 'Add to the team' }).click();
  const dialog = page.getByRole('dialog');
  await choosePerson(dialog.getByLabel('Person or group'), name);
  for (const role of roles) await dialog.getByRole('checkbox', { name: new RegExp(`^${role}`) }).check();
  await dialog.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(dialog).toBeHidden();
}

/** On the Team screen. */
export async function declareKnowledge(page, name, column) {
  await page.getByRole('button', { name: 'Declare knowledge' }).click();
  const dialog = page.getByRole('dialog');
  await choosePerson(dialog.getByLabel('Who knows these cells?'), name);
  await dialog.getByRole('checkbox', { name: column, exact: true }).check();
  await dialog.getByRole('button', { name: 'Declare', exact: true }).click();
  await expect(dialog).toBeHidden();
}

async function choosePerson(select, name) {
  await select.selectOption(await select.locator('option', { hasText: name }).first().getAttribute('value'));
}

const QUESTIONS = { D: 'Who finds errors?', R: 'Who repairs them?', V: 'Who validates?' };

/** Fills in the job form, with the agents of each place by its letter. */
export async function fillJob(page, dataset, name, places) {
  await page.goto(`${dataset}/jobs/new`);
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  for (const [letter, agents] of Object.entries(places)) {
    for (const agent of agents) {
      await page.getByLabel(QUESTIONS[letter]).click();
      await page.getByRole('option', { name: agent, exact: true }).click();
      await page.keyboard.press('Escape');
    }
  }
}

export async function startJob(page) {
  await page.getByRole('button', { name: 'Start job' }).click();
  await expect(page.getByRole('region', { name: 'Summary' })).toBeVisible();
}

/** Opens the grid with the cursor on a cell. */
export async function openCell(page, table, row, column) {
  await page.goto(table);
  await cellAt(page, row, column).click();
  await expect(panelOf(page)).toContainText(`row ${row + 1}`);
  await expect(panelOf(page)).toHaveAttribute('aria-busy', 'false');
}

export async function reportCell(page, table, [row, column], note) {
  await openCell(page, table, row, column);
  await page.keyboard.press('Alt+r');
  await page.getByLabel('What is wrong?').fill(note);
  await page.keyboard.press('Enter');
  await expect(panelOf(page).getByRole('button', { name: 'Reported' })).toBeVisible();
}

export const taskOf = (page) => page.getByRole('region', { name: 'Task' });

/** From the inbox, with its one key. */
export async function startTasks(page, section) {
  await expect(page.getByRole('region', { name: section })).toBeVisible();
  await page.keyboard.press('Enter');
  await whenAsked(page);
}

export async function typeRepair(page, value) {
  await whenAsked(page);
  await page.keyboard.press('e');
  await page.getByLabel('Right value').fill(value);
  await page.keyboard.press('Enter');
}
