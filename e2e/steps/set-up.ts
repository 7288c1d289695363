import { expect, test } from '@playwright/test';
import { gridInputOf } from './keyboard';

// What a spec needs but is not about is made by requests, in a fraction of the time that the screens take.

/** As a page would send it, with that page's session. */
export async function post(page, path, data) {
  const headers = { origin: test.info().project.use.baseURL };
  const answer = await page.request.post(path, { data, headers });
  expect(answer.ok(), await answer.text()).toBe(true);
  return answer.json();
}

export const call = (page, name, input = {}) => post(page, `/internal/call/${name}`, input);

export async function whenImported(page, { runId }) {
  const getRun = () => call(page, 'getRun', { runId });
  await expect.poll(getRun, { intervals: [100] }).toMatchObject({ isActive: false });
  const { tableId, error } = await getRun();
  expect(error).toBeNull();
  const datasetId = (await call(page, 'getTable', { tableId })).dataset.id;
  return { datasetId, table: `/tables/${tableId}`, dataset: `/datasets/${datasetId}` };
}

/** Makes a new dataset of it, and returns where its pages are. */
export async function importCsv(page, name, text) {
  const file = new URLSearchParams({ name: `${name}.csv` });
  const { uploadId } = await post(page, `/internal/upload?${file}`, Buffer.from(text));
  return whenImported(page, await call(page, 'startImport', { uploadId, name, settings: {} }));
}

async function openGrid(page, table) {
  await page.goto(table);
  await expect(gridInputOf(page)).toBeFocused();
  await expect(page.locator('[role=gridcell]').first()).toHaveText(/\S/);
}

export async function openCsv(page, name, text) {
  await openGrid(page, (await importCsv(page, name, text)).table);
}

export async function openSample(page) {
  await openGrid(page, (await whenImported(page, await call(page, 'importSample'))).table);
}
