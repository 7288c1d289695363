import { readFile } from 'node:fs/promises';
import { sha256Of } from '@emend/audit/testing';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, openTab, panelOf } from './steps/cleaning';
import { download, readDownload, rowsOf } from './steps/files';
import { alterPack, downloadAuditPack, exportRelease, freezeRelease, verifyPack } from './steps/releases';
import { checkScreen } from './steps/screen';
import { openCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

test('a release outlives an undo, its pack verifies, and a refused download says why', async ({ page }) => {
  await openCsv(page, 'depots – Ålesund', `code,town,remark\nA1,Hul,\nB2,York,${'x'.repeat(32_768)}\n`);
  await cellAt(page, 0, 1).click();
  await expect(panelOf(page)).toHaveAttribute('aria-busy', 'false');
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'New value' }).fill('Hull');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Edited town in row 1')).toBeVisible();

  const { fingerprint, sha256 } = await freezeRelease(page, 'May/June', 'For the audit');
  await page.keyboard.press('Control+z');
  await expect(page.getByText(/^Undid/)).toBeVisible();
  await checkScreen(page);
  const released = await exportRelease(page, 'May/June');
  expect(released.suggestedFilename()).toBe('depots – Ålesund (May-June).csv');
  expect(sha256Of(await readFile(await released.path()))).toBe(sha256);
  const changes = await readDownload(await exportRelease(page, 'May/June', 'TSV', 'The changes'));
  expect(rowsOf(changes).map((line) => line.slice(0, 4))).toEqual([['1', 'town', 'Hul', 'Hull']]);

  const pack = await downloadAuditPack(page, 'May/June');
  const [honest, altered] = await Promise.all([
    verifyPack(pack, fingerprint),
    alterPack(pack).then(verifyPack),
  ]);
  expect(honest).toMatchObject({ code: 0, stdout: expect.stringContaining(sha256) });
  expect(altered).toMatchObject({ code: 1, stderr: expect.stringContaining('row 1, column "town"') });

  await openTab(page, 'Table');
  await expect(cellAt(page, 0, 1)).toHaveText('Hul');
  await page.goto(`${page.url().split('?')[0]}?at=2&search=hull`);
  expect(rowsOf(await readDownload(await download(page)))).toEqual([['A1', 'Hull', '']]);

  await page.getByRole('button', { name: 'Download', exact: true }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Only the rows').uncheck();
  await dialog.getByLabel('Format').selectOption({ label: 'Excel workbook' });
  await dialog.getByRole('button', { name: 'Download' }).click();
  await expect(dialog.getByRole('alert')).toContainText('column 3 of row 2');
  await checkScreen(page);
});
