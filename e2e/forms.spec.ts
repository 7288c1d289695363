import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, panelOf } from './steps/cleaning';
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
