import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { postgresConnection } from '@emend/connectors/testing';
import { startWebhookReceiver } from '@emend/core/testing/receivers';
import { type LocalPostgres, withConnection } from '@emend/database';
import { expect, test } from '@playwright/test';
import { startThrowawayPostgres } from '../packages/database/src/throwaway-postgres';
import { ADMIN, ADMIN_SESSION } from './steps/account';
import { askTable, cellAt, openTab } from './steps/cleaning';
import { mailTo } from './steps/mail';
import { freezeRelease } from './steps/releases';
import { checkScreen } from './steps/screen';
import { call } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

let server: LocalPostgres;
let receiver: Awaited<ReturnType<typeof startWebhookReceiver>>;
test.beforeAll(async () => {
  [server, receiver] = await Promise.all([startThrowawayPostgres(), startWebhookReceiver()]);
});
test.afterAll(() => Promise.all([server.stop(), receiver.close()]));

const sql = (text: string) =>
  withConnection(server.url, async (client) => (await client.query({ text, rowMode: 'array' })).rows);
const lastCall = () => JSON.parse(receiver.calls.at(-1)?.body ?? '{}');

test('a Postgres table is cleaned, written back past a changed row, and refreshed on a schedule', async ({
  page,
}) => {
  test.slow();
  await sql(`CREATE TABLE stores (id int PRIMARY KEY, town text, opened date, rent numeric(8,2))`);
  await sql(`INSERT INTO stores SELECT n, CASE WHEN n <= 4 THEN 'leeds' ELSE 'York' END, date '2020-01-01' + n,
    nullif(n, 7) * 10.5 FROM generate_series(1, 40) n`);
  const { host, port, database, user, password } = postgresConnection(server.url);
  const dialog = page.getByRole('dialog');
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();

  await test.step('an admin adds a connection and tests it', async () => {
    await page.goto('/datasets');
    await page.getByRole('link', { name: 'Connections' }).click();
    await press('Add a connection');
    const fields = {
      Name: 'Retail',
      Host: host,
      Port: `${port}`,
      Database: database,
      User: user,
      Password: 'wrong',
    };
    for (const [label, value] of Object.entries(fields))
      await dialog.getByLabel(label, { exact: true }).fill(value);
    await dialog.getByLabel('Encryption').selectOption('None');
    await press('Test');
    await expect(dialog.getByRole('alert')).toContainText('password');
    await dialog.getByLabel('Password').fill(password);
    await press('Test');
    await expect(dialog.getByRole('status')).toHaveText('It works.');
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Save' }).dblclick();
    await press('Edit Retail');
    await expect(dialog.getByLabel('Password')).toHaveValue('');
    await press('Test');
    await expect(dialog.getByRole('status')).toHaveText('It works.');
    await press('Cancel');
    await checkScreen(page);
  });

  await test.step('its table comes in, and a bulk fix cleans it', async () => {
    await page.goto('/datasets');
    await press('From a connection');
    await dialog.getByLabel('Connection').selectOption('Retail');
    await dialog.getByLabel('Table', { exact: true }).fill('shops');
    await press('Import');
    await expect(dialog.getByRole('alert')).toContainText('no table shops');
    await dialog.getByLabel('Table', { exact: true }).fill('stores');
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Import' }).dblclick();
    await expect(cellAt(page, 0, 3)).toHaveText('10.50');
    const { version: basedOn, columns } = await askTable(page, 'getTable');
    const fix = { basedOn, fix: { kind: 'case', to: 'title' }, columnId: columns[1].id, limit: 0 };
    const { digest } = await askTable(page, 'previewFix', fix);
    await askTable(page, 'applyFix', { ...fix, digest, idempotencyKey: randomUUID() });
  });
  const table = new URL(page.url()).pathname;
  const datasetId = (await askTable(page, 'getTable')).dataset.id;
  const kinds = ['table.loaded', 'writeback.done', 'load.held'];
  await call(page, 'saveWebhook', {
    datasetId,
    name: 'Loads',
    form: 'standard',
    kinds,
    url: receiver.url,
    mayBePrivate: true,
  });

  await test.step('the dataset is granted writing', async () => {
    await page.goto('/connections');
    await press('Grant Retail');
    await dialog.getByLabel('stores', { exact: true }).selectOption('Read and write');
    await expect(page.getByText('1 dataset, 1 with writing')).toBeAttached();
    await checkScreen(page);
  });

  await test.step('a release updates the source, past a row that has changed meanwhile', async () => {
    await page.goto(table);
    await freezeRelease(page, 'Week 1');
    await sql(`UPDATE stores SET town = 'Hull' WHERE id = 2`);
    await press('Send');
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Make a dry run' }).dblclick();
    await expect(dialog).toContainText('3 cells to write, 1 conflict');
    await expect(dialog.getByRole('row', { name: /^2 town leeds Leeds/ })).toContainText('It now holds Hull');
    await checkScreen(page);
    const towns = async () => (await sql('SELECT town FROM stores WHERE id <= 4 ORDER BY id')).flat();
    expect(await towns()).toEqual(['leeds', 'Hull', 'leeds', 'leeds']);

    const saved = page.waitForEvent('download');
    await press('Download as SQL');
    expect((await readFile(await (await saved).path(), 'utf8')).match(/^UPDATE/gm)).toHaveLength(3);
    await dialog.getByRole('button', { name: 'Write 3 cells' }).dblclick();
    await expect(dialog).toContainText('3 cells written');
    expect(await towns()).toEqual(['Leeds', 'Hull', 'Leeds', 'Leeds']);
    await checkScreen(page);
    await press('Done');
    await expect(page.getByRole('list', { name: 'Sent' }).getByRole('listitem')).toContainText([
      '3 cells written',
      'Dry run',
    ]);
    await checkScreen(page);
    await expect.poll(lastCall).toMatchObject({ type: 'writeback.done', data: { writtenCount: 3 } });
  });

  await test.step('a refresh sees those cells as mended at source', async () => {
    await openTab(page, 'Files');
    await page.getByRole('button', { name: 'Refresh' }).dblclick();
    await expect(page.getByRole('article', { name: 'stores.jsonl' })).toHaveCount(2);
    expect((await askTable(page, 'listLoads')).loads[0].comparison.decided).toMatchObject({
      mended: 3,
      lapsed: 1,
    });
    await page.getByText('Its columns').click();
    await checkScreen(page);
  });

  const tableId = table.split('/').at(-1);
  await test.step('the next scheduled refresh is fixed by the recipe, with its mail and webhook', async () => {
    await sql(`INSERT INTO stores (id, town) VALUES (41, 'derby'), (42, 'bath')`);
    const time = new Date(Date.now() + 65_000).toISOString().slice(11, 16);
    await call(page, 'saveSchedule', { tableId, every: 'day', time, timeZone: 'UTC' });
    await expect(page.getByText('Fixed by the recipe: 2 cells')).toBeVisible({ timeout: 180_000 });
    const { rows } = await askTable(page, 'readRows', { offset: 40, limit: 2 });
    expect(rows.map(({ cells }) => cells[1].value)).toEqual(['Derby', 'Bath']);
    const [{ version }] = (await askTable(page, 'listLoads')).loads;
    await expect.poll(lastCall).toMatchObject({ type: 'table.loaded', data: { version } });
    const mail = await mailTo(ADMIN.email, '“stores” was refreshed: 2 new rows, 0 changed, 0 removed');
    expect(mail.text).toContain('The recipe fixed 2 cells.');
  });

  await test.step('a source that has been emptied holds the load, and its owner gets a mail', async () => {
    const ticks = () => call(page, 'listTicks', { tableId, limit: 1 });
    await expect.poll(ticks).toMatchObject({ past: [{ state: 'done' }] });
    await sql('DELETE FROM stores');
    await call(page, 'runSchedule', { tableId });
    expect((await mailTo(ADMIN.email, 'is held, as its source has no rows')).subject).toContain('stores');
    await expect.poll(lastCall).toMatchObject({ type: 'load.held', data: { reason: 'empty' } });
    expect((await askTable(page, 'getTable')).rowCount).toBe(42);
  });
});
