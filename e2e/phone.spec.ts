import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { checkScreen, PHONE } from './steps/screen';
import { addDataset, fillJob, join, startJob, taskOf } from './steps/team';

test.use({ storageState: ADMIN_SESSION });

/** Runs in the page. A finger needs 44 px, and iOS zooms in on a field whose text is under 16 px. */
function touchFaults() {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const isSmall = ({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44;
  return [
    ...shown('kbd'),
    ...shown('button, nav a').filter(isSmall),
    ...shown('input, select, textarea').filter(
      (field) => Number.parseFloat(getComputedStyle(field).fontSize) < 16,
    ),
  ].map(({ outerHTML }) => outerHTML);
}

async function checkForFingers(page, ...buttons) {
  for (const name of buttons)
    await expect(page.getByRole('button', { name, exact: true })).toBeInViewport({ ratio: 1 });
  await checkScreen(page);
  expect(await page.evaluate(touchFaults)).toEqual([]);
}

test('a repair is made, undone and validated on phones, with no keyboard', async ({ page, browser }) => {
  const [curator, validator] = [await join(page, browser, 'Pat'), await join(page, browser, 'Vic')];
  const rows = ['Town', 'Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoh'];
  const { dataset } = await addDataset(page, 'Stations', rows, { Pat: ['curator'], Vic: ['validator'] });
  await fillJob(page, dataset, 'Check the stations', { R: ['Pat'], V: ['Vic'] });
  await startJob(page);
  async function start(phone, name) {
    await phone.setViewportSize(PHONE);
    await phone.goto('/');
    await expect(phone.getByRole('link', { name })).toBeInViewport({ ratio: 1 });
    await checkForFingers(phone);
    await phone.getByRole('link', { name }).click();
  }
  async function repair(value) {
    await curator.getByRole('button', { name: 'Type the right value' }).click();
    await expect(curator.getByLabel('Right value')).toHaveAttribute('autocapitalize', 'off');
    await curator.getByLabel('Right value').fill(value);
    await checkForFingers(curator, 'Save', 'Cancel');
    await curator.getByRole('button', { name: 'Save', exact: true }).click();
  }

  await start(curator, 'Start repairing');
  await checkForFingers(curator, 'Type the right value', 'Keep as it is', 'Later', 'Hand back');
  await repair('A slip');
  await curator.getByRole('button', { name: 'Undo' }).click();
  await repair('Llanfair');

  await start(validator, 'Start validating');
  await expect(taskOf(validator)).toContainText('Llanfair');
  // The answers stay in reach while the row and its history are read.
  await validator.getByRole('complementary', { name: 'Cell' }).getByText('Comments').scrollIntoViewIfNeeded();
  await checkForFingers(validator, 'Accept', 'Old value was right', 'Send back', 'Both are fine');
  await validator.getByRole('button', { name: 'Accept' }).click();
  await expect(validator.getByText('Nothing left to validate')).toBeVisible();
  for (const phone of [curator, validator]) await phone.context().close();
});
