import { createReadStream } from 'node:fs';
import { readCsv, writeCsv } from '@emend/formats';
import { rowAt } from '@emend/table';
import { expect } from '@playwright/test';

export const rowsOf = (table) => Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));
export const csvOf = (table) => [...writeCsv(table)].join('');

export async function upload(page, name, content) {
  await page.goto('/');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a file' }).click();
  await (await chooser).setFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
  await expect(page.getByRole('heading', { name })).toBeVisible();
}

export async function confirmImport(page) {
  await page.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByRole('grid')).toBeVisible();
}

export async function download(page, kind = 'Exact CSV') {
  await page.getByRole('button', { name: 'Download' }).click();
  const started = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: kind }).click();
  return started;
}

export const readDownload = async (file) => (await readCsv(createReadStream(await file.path()))).table;
