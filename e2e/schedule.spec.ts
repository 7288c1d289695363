import { postgresConnection } from '@emend/connectors/testing';
import { type LocalPostgres, withConnection } from '@emend/database';
import { expect, test } from '@playwright/test';
import { startThrowawayPostgres } from '../packages/database/src/throwaway-postgres';
import { ADMIN_SESSION } from './steps/account';
import { makeSchedule, runScheduleNow } from './steps/schedule';
import { checkScreen } from './steps/screen';
import { call, whenImported } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

let server: LocalPostgres;
test.beforeAll(async () => {
  server = await startThrowawayPostgres();
});
test.afterAll(() => server.stop());

const sql = (text: string) => withConnection(server.url, (client) => client.query(text));

test('a schedule publishes a load, holds one that has lost rows, and shows both on the dashboard', async ({
  page,
}) => {
  await sql(`CREATE TABLE vans AS SELECT n AS id, 'Brill' AS town FROM generate_series(1, 30) n`);
  const { connectionId } = await call(page, 'saveConnection', {
    ...postgresConnection(server.url),
    name: 'Garage',
  });
  const run = await call(page, 'importFromConnection', {
    name: 'Vans',
    connectionId,
    source: { table: 'vans' },
  });
  const { table, datasetId } = await whenImported(page, run);
  await call(page, 'setGrant', { connectionId, datasetId, access: 'write' });

  await makeSchedule(page, table, async () => {
    await page.getByLabel('Repeat').selectOption('Every month');
    await page.getByLabel('Day').selectOption('The last');
    await page.getByLabel('Time zone').selectOption('Europe/Paris');
    await page.getByLabel('Publish a release').check();
    await page.getByLabel('Then send it').selectOption('To a new table in Garage');
    await page.getByLabel('Name').fill('clean');
    await checkScreen(page);
  });
  await expect(page.getByText('On the last day of each month at 06:00 (Europe/Paris)')).toBeVisible();
  await sql(`INSERT INTO vans VALUES (31, NULL), (32, 'Brill')`);
  await runScheduleNow(page, table);
  await expect(page.getByRole('cell', { name: /Published as .* Sent to Garage/ })).toBeVisible();

  await sql('DELETE FROM vans WHERE id <= 12');
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(page.getByText('Paused')).toBeVisible();
  await page.getByRole('button', { name: 'Run now' }).dblclick();
  await expect(page.getByRole('article', { name: 'Held' })).toContainText('Rows gone: 12 of 32');
  await checkScreen(page);
  await page.getByRole('button', { name: 'Let it through' }).click();
  await expect(page.getByRole('link', { name: /^Scheduled load/ })).toHaveCount(2);

  await page.getByRole('link', { name: 'quality from load to load' }).click();
  await expect(page.getByRole('row', { name: /On schedule|By hand/ })).toHaveText([
    /On schedule20/,
    /On schedule32/,
    /By hand30/,
  ]);
  await checkScreen(page);
  const csv = await page.request.get(
    await page.getByRole('link', { name: 'Download loads' }).getAttribute('href'),
  );
  expect(await csv.text()).toContain(',true,32,');
});
