import { expect, test } from '@playwright/test';
import { ADMIN_SESSION, PASSWORD, strangersPage } from './steps/account';
import { answer, cellAt, moveToField, panelOf, rowHeading, shownRow } from './steps/cleaning';
import { gridInputOf, pressOn, tabTo, typeInto } from './steps/keyboard';
import { checkScreen } from './steps/screen';
import { taskOf } from './steps/team';

test.use({ storageState: ADMIN_SESSION });

const CSV = 'Ferry,Berth,Seats\nHeron,North,120\nPetrel,Nroth,95\nGannet,South,140\nTern,South,60\n';
const [PETREL, BERTH, SEATS] = [1, 1, 2];

const button = (within, name) => within.getByRole('button', { name, exact: true });
const link = (within, name) => within.getByRole('link', { name, exact: true });

/** Invites someone, who opens their link and chooses a password. Returns their page. */
async function invite(admin, browser, name) {
  const dialog = admin.getByRole('dialog');
  await pressOn(button(admin, 'Invite'));
  await typeInto(dialog.getByLabel('Name', { exact: true }), name);
  await typeInto(dialog.getByLabel('Email', { exact: true }), `${name.toLowerCase()}@example.test`);
  await admin.keyboard.press('Enter');
  const address = await dialog.getByRole('textbox', { name: 'Link' }).inputValue();
  await pressOn(button(dialog, 'Done'));
  await expect(button(admin, 'Invite')).toBeFocused();

  const page = await strangersPage(browser);
  await page.goto(address, { waitUntil: 'networkidle' });
  await typeInto(page.getByLabel('Password'), PASSWORD);
  await page.keyboard.press('Enter');
  await expect(button(page, 'Account')).toBeVisible();
  return page;
}

async function giveRole(admin, name, role) {
  const dialog = admin.getByRole('dialog');
  await pressOn(button(admin, 'Add to the team'));
  await typeInto(dialog.getByLabel('Person or group'), name);
  await pressOn(dialog.getByRole('checkbox', { name: new RegExp(`^${role}`) }), 'Space');
  await pressOn(button(dialog, 'Add'));
  await expect(dialog).toBeHidden();
  await expect(admin.getByRole('checkbox', { name: `${name} as ${role}` })).toBeChecked();
}

async function pickAgent(admin, question, name) {
  await typeInto(admin.getByRole('combobox', { name: question }), name);
  await expect(admin.getByRole('option')).toHaveText([new RegExp(`^${name}`)]);
  await admin.keyboard.press('Enter');
  await admin.keyboard.press('Escape');
}

/** From the inbox, which polls for it. */
async function startTask(page, section) {
  await expect(page.getByRole('region', { name: section })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(taskOf(page)).toBeVisible();
}

test('a team reports, labels, repairs and validates with keys alone', async ({ page: admin, browser }) => {
  await admin.goto('/');
  const tabs = (page) => page.getByRole('navigation', { name: 'Dataset' });

  await test.step('the first stop skips the bar at the top, and ? lists the keys', async () => {
    await expect(button(admin, 'Choose a file')).toBeVisible();
    await admin.keyboard.press('Tab');
    await expect(button(admin, 'Skip to the content')).toBeInViewport({ ratio: 1 });
    await admin.keyboard.press('Enter');
    await admin.keyboard.press('Tab');
    await expect(admin.getByRole('main').locator(':focus')).toBeVisible();
    await admin.keyboard.press('?');
    await expect(admin.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
    await checkScreen(admin);
    await admin.keyboard.press('Escape');
    await expect(admin.getByRole('main').locator(':focus')).toBeVisible();
  });

  await tabTo(link(admin, 'People'), 'Shift+Tab');
  await admin.keyboard.press('Enter');
  const [curator, validator] = [await invite(admin, browser, 'Lou'), await invite(admin, browser, 'Kim')];

  await test.step('the admin imports a table, forms its team and starts a job', async () => {
    await pressOn(link(admin, 'Datasets'));
    const chooser = admin.waitForEvent('filechooser');
    await pressOn(button(admin, 'Choose a file'));
    await (await chooser).setFiles({ name: 'Ferries.csv', mimeType: 'text/csv', buffer: Buffer.from(CSV) });
    await pressOn(button(admin, 'Import'));
    await expect(gridInputOf(admin)).toBeFocused();
    await pressOn(link(admin, 'Ferries'));
    await pressOn(link(tabs(admin), 'Team'));
    await giveRole(admin, 'Lou', 'Curator');
    await giveRole(admin, 'Kim', 'Validator');
    await pressOn(link(tabs(admin), 'Jobs'));
    await pressOn(link(admin, 'New job').first());
    await pickAgent(admin, 'Who finds errors?', 'Test Admin');
    await pickAgent(admin, 'Who repairs them?', 'Lou');
    await pickAgent(admin, 'Who validates?', 'Kim');
    await pressOn(button(admin, 'Start job'));
    await expect(admin.getByRole('region', { name: 'Summary' })).toBeVisible();
  });

  await test.step('the admin reports a cell', async () => {
    await pressOn(link(tabs(admin), 'Tables'));
    await pressOn(link(admin.getByRole('main'), 'Ferries'));
    await expect(gridInputOf(admin)).toBeFocused();
    await admin.keyboard.press('ArrowDown');
    await admin.keyboard.press('ArrowRight');
    await expect(panelOf(admin).getByTestId('cell-value')).toHaveText('Nroth');
    await admin.keyboard.press('Alt+r');
    await expect(admin.getByLabel('What is wrong?')).toBeFocused();
    await admin.keyboard.type('No such berth');
    await checkScreen(admin);
    await admin.keyboard.press('Enter');
    await expect(button(panelOf(admin), 'Reported')).toBeVisible();
    await expect(gridInputOf(admin)).toBeFocused();
  });

  await test.step('the curator repairs it', async () => {
    await startTask(curator, 'To repair');
    await expect(taskOf(curator)).toContainText('No such berth');
    await curator.keyboard.press('e');
    await expect(curator.getByLabel('Right value')).toBeFocused();
    await curator.keyboard.type('North');
    await checkScreen(curator);
    await curator.keyboard.press('Enter');
    await expect(curator.getByText('Nothing left to repair')).toBeVisible();
  });

  await test.step('the validator accepts the repair', async () => {
    await startTask(validator, 'To validate');
    await expect(button(validator, 'Accept')).toBeEnabled();
    await checkScreen(validator);
    await validator.keyboard.press('y');
    await expect(validator.getByText('Nothing left to validate')).toBeVisible();
    await expect(cellAt(admin, PETREL, BERTH)).toHaveText('North');
    await expect(panelOf(admin).getByRole('list', { name: 'Validators' })).toContainText('Kim');
  });

  await test.step('the curator labels a row', async () => {
    await pressOn(link(curator, 'Datasets'));
    await expect(curator).toHaveURL('/datasets');
    await pressOn(link(curator.getByRole('main'), 'Ferries').last());
    await pressOn(tabs(curator).getByRole('link', { name: 'Label' }));
    const row = await shownRow(curator);
    await moveToField(curator, SEATS);
    await curator.keyboard.press('e');
    await expect(curator.getByRole('textbox')).toBeFocused();
    await curator.keyboard.type('75');
    await curator.keyboard.press('Enter');
    await answer(curator, 'Control+Enter');
    await expect(rowHeading(curator)).not.toHaveText(`Row ${row + 1}`);
    await expect(link(curator, 'Label 1/4')).toBeVisible();
    await expect(cellAt(admin, row, SEATS)).toHaveText('75');
  });
  for (const person of [curator, validator]) await person.context().close();
});
