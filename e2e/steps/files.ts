import { createReadStream } from 'node:fs';
import { readCsv, writeCsv } from '@emend/formats';
import { rowAt } from '@emend/table';
import { expect } from '@playwright/test';

export const rowsOf = (table) => Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));
export const csvOf = (table) => [...writeCsv(table)].join('');

export async function upload(page, name, content, from = '/') {
  await page.goto(from);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a file' }).click();
  await (await chooser).setFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
  await expect(page.getByRole('heading', { name })).toBeVisible();
}

export async function confirmImport(page) {
  await page.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByRole('grid')).toBeVisible();
}

/** Fills in the download dialog, which must be open. */
export async function confirmDownload(page, format = 'Exact CSV', content = 'The table') {
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: content }).check();
  await dialog.getByLabel('Format').selectOption({ label: format });
  const started = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Download' }).click();
  await expect(dialog).toBeHidden();
  return started;
}

export async function download(page, format?: string, content?: string) {
  await page.getByRole('button', { name: 'Download', exact: true }).click();
  return confirmDownload(page, format, content);
}

export const readDownload = async (file) => (await readCsv(createReadStream(await file.path()))).table;
