import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, openTab, panelOf } from './steps/cleaning';
import { checkScreen } from './steps/screen';
import { importCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

const NAME = 'Space trimmer';

test('an admin registers an outside agent, and the example repairs a table', async ({ page, baseURL }) => {
  const { table, dataset } = await importCsv(
    page,
    'depots',
    'depot,town\nNorth," Ashby"\nSouth  Quay,Brill\nEast,Corfe\n',
  );
  await page.goto(dataset);

  await openTab(page, 'Agents');
  await page.getByRole('button', { name: 'Register an agent' }).click();
  await page.getByLabel('Name').fill(NAME);
  await page.getByRole('button', { name: 'Make the key' }).click();
  const key = await page.getByRole('figure', { name: 'Key', exact: true }).getByRole('code').innerText();
  await checkScreen(page);
  await page.getByRole('button', { name: 'Done' }).click();
  const row = page.getByRole('row', { name: `Change ${NAME}` });
  await expect(row).toContainText('Never seen');
  await checkScreen(page);
  const env = { EMEND_URL: baseURL, EMEND_AGENT_KEY: key };
  const runExample = () =>
    promisify(execFile)(process.execPath, ['examples/trim-spaces.mjs', '--once'], { env });

  await test.step('a job names it, and gets its flags and repairs', async () => {
    await page.getByRole('link', { name: 'New job' }).click();
    for (const place of ['Who finds errors?', 'Who repairs them?']) {
      await page.getByRole('combobox', { name: place }).click();
      await page.getByRole('option', { name: NAME }).click();
      await page.keyboard.press('Escape');
    }
    await page.getByRole('button', { name: 'Start job' }).click();
    const programs = page.getByRole('region', { name: 'Programs' });
    await expect(async () => {
      await runExample();
      await expect(programs).toContainText('2 repairs', { timeout: 500 });
    }).toPass({ timeout: 60_000 });
    await expect(programs).toContainText('2 flags');
    await checkScreen(page);
  });

  await test.step('once its key is revoked, it is shut out', async () => {
    await openTab(page, 'Agents');
    await expect(row).toContainText('Idle');
    await page.getByRole('button', { name: `Change ${NAME}` }).click();
    await page.getByRole('menuitem', { name: 'Revoke key' }).click();
    await page.getByRole('button', { name: 'Revoke', exact: true }).click();
    await expect(row).toContainText('Revoked');
    await expect(runExample()).rejects.toThrow('This key is not known');
    // The admin's cookie goes with this request, and counts for nothing.
    expect((await page.request.post('/api/v1/agent/claim')).status()).toBe(401);
  });

  await test.step('the table has its repairs, under its name', async () => {
    await page.goto(table);
    await expect.poll(() => cellAt(page, 1, 0).textContent()).toBe('South Quay');
    await expect.poll(() => cellAt(page, 0, 1).textContent()).toBe('Ashby');
    await cellAt(page, 0, 1).click();
    await expect(panelOf(page)).toContainText(NAME);
  });
});
