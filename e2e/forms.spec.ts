import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, panelOf } from './steps/cleaning';
import { importBranches, writeDependency } from './steps/rules';
import { checkScreen } from './steps/screen';
import { openCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

test('a form is sent once however it is pressed, and keeps what was typed when it is refused', async ({
  page,
}) => {
  await openCsv(page, 'Forms', 'town,code\nAlder,1\nBirch,2\n');
  await cellAt(page, 0, 0).click();
  await panelOf(page).getByRole('button', { name: 'Report' }).click();
  const dialog = page.getByRole('dialog');
  const [note, send] = [dialog.getByLabel('What is wrong?'), dialog.getByRole('button', { name: 'Report' })];
  await note.fill('It was renamed');

  let sentCount = 0;
  await page.route('**/internal/call/reportCell', (route) => {
    sentCount += 1;
    return route.fulfill({ status: 400, json: { code: 'invalid', message: `Refusal ${sentCount}` } });
  });
  async function expectRefusal(count) {
    await expect(page.getByText(`Refusal ${count}`)).toBeVisible();
    await expect(send).toBeEnabled();
    await expect(note).toHaveValue('It was renamed');
    expect(sentCount).toBe(count);
  }

  await test.step('twice before the page has been drawn again', async () => {
    await note.evaluate(({ form }) => {
      form.requestSubmit();
      form.requestSubmit();
    });
    await expectRefusal(1);
  });
  await test.step('a double click whose first half is answered before its second', async () => {
    await send.click();
    await expectRefusal(2);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await expectRefusal(2);
  });

  await page.unrouteAll();
  await send.click();
  await expect(dialog).toBeHidden();
  await expect(panelOf(page)).toContainText('It was renamed');
});

test('a refusal shows at its field, and Esc or a click outside loses neither entries nor a secret', async ({
  page,
}) => {
  await page.goto('/people');
  await page.getByRole('button', { name: 'Invite' }).first().click();
  const dialog = page.getByRole('dialog');
  const name = dialog.getByLabel('Name');
  await name.fill('  ');
  await dialog.getByLabel('Email').fill('forms@example.com');
  await page.keyboard.press('Enter');
  await expect(name).toHaveAccessibleDescription('Give it a name.');
  await expect(name).toBeFocused();
  await expect(page.getByText('Give it a name.')).toHaveCount(1);
  await checkScreen(page);
  await name.fill('Form Filler');
  await expect(page.getByText('Give it a name.')).toBeHidden();

  const question = page.getByRole('alertdialog', { name: 'Discard what you have entered?' });
  await page.keyboard.press('Escape');
  await expect(question.getByRole('button', { name: 'Keep editing' })).toBeFocused();
  await checkScreen(page);
  await page.keyboard.press('Escape');
  await expect(question).toBeHidden();
  await expect(name).toBeFocused();
  await page.mouse.click(5, 400);
  await question.getByRole('button', { name: 'Keep editing' }).click();
  await expect(name).toHaveValue('Form Filler');

  await dialog.getByRole('button', { name: 'Make the link' }).click();
  await expect(dialog.getByLabel('Link')).toHaveValue(/^http/);
  await page.mouse.click(5, 400);
  await dialog.getByRole('button', { name: 'Done' }).click();

  await page.getByRole('button', { name: 'New group' }).click();
  await dialog.getByRole('checkbox').first().check();
  await page.mouse.click(5, 400);
  await question.getByRole('button', { name: 'Discard' }).click();
  await expect(page.getByText('Members', { exact: true }).and(page.locator('legend'))).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'New group' })).toBeFocused();
});

test('a button outside a form sends once for two clicks in one frame', async ({ page }) => {
  await page.goto('/datasets');
  let sentCount = 0;
  await page.route('**/internal/call/importSample', (route) => {
    sentCount += 1;
    return route.fulfill({ status: 409, json: { code: 'conflict', message: `Refusal ${sentCount}` } });
  });
  const sample = page.getByRole('button', { name: /sample/i });
  for (const count of [1, 2]) {
    await sample.evaluate((button: HTMLElement) => {
      button.click();
      button.click();
    });
    await expect(page.getByText(`Refusal ${count}`)).toBeVisible();
    await expect(sample).toBeEnabled();
    expect(sentCount).toBe(count);
  }
});

test('a double click sends one dispute, and makes one key or invitation, whose secret is shown', async ({
  page,
}) => {
  const dialog = page.getByRole('dialog');
  const sent = [];
  page.on('request', (request) =>
    sent.push(...(request.url().match(/createApiKey|invitePerson|disputeRule/) ?? [])),
  );
  const press = (name) => dialog.getByRole('button', { name }).dblclick({ delay: 80 });

  await page.goto('/api-keys');
  await page.getByRole('button', { name: 'New key' }).first().click();
  await dialog.getByLabel('Name').fill('Clicked twice');
  await press('Make the key');
  await expect(dialog.getByRole('figure', { name: 'Key', exact: true })).toBeVisible();
  await dialog.getByRole('button', { name: 'Done' }).click();

  await page.goto('/people');
  await page.getByRole('button', { name: 'Invite' }).first().click();
  await dialog.getByLabel('Name').fill('Clicked Twice');
  await dialog.getByLabel('Email').fill('twice@example.test');
  await press('Make the link');
  await expect(dialog.getByLabel('Link')).toHaveValue(/^http/);
  await dialog.getByRole('button', { name: 'Done' }).click();

  const { dataset } = await importBranches(page);
  await writeDependency(page, { dataset, left: 'Zip', right: 'City' });
  await page.getByRole('button', { name: 'Dispute' }).click();
  await page.getByRole('checkbox').first().check();
  await page.getByRole('button', { name: 'Dispute with 1 cell' }).click();
  await dialog.getByLabel('What is wrong with it?').fill('Two towns share it');
  await press('Send');
  await expect(page.getByRole('region', { name: 'Disputes' }).getByRole('listitem')).toHaveCount(1);
  expect(sent).toEqual(['createApiKey', 'invitePerson', 'disputeRule']);
});
