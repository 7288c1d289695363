import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { countRequest, REQUEST_RATE } from '@emend/core/requests';
import { importRows } from '@emend/core/testing';
import { LIMITS, writeTable } from '@emend/formats';
import { tableFromRows } from '@emend/table';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Browser } from './testing/browser';
import { setUpSite } from './testing/site';

const site = await setUpSite();
const table = await importRows(site.ada, [Array.from('abcdefghij'), Array.from('0123456789')]);
const registerAgent = (name) =>
  site.admin.call('registerAgent', { datasetId: table.datasetId, name, does: ['detect'], timeoutMinutes: 1 });

/** A workbook whose index says that its sheet unpacks to a gigabyte. */
async function hugeWorkbook() {
  const pieces = [];
  for await (const piece of await writeTable(tableFromRows(['a'], [['1']]), { format: 'xlsx' }))
    pieces.push(piece);
  const bytes = Buffer.concat(pieces);
  // In an entry of the index, the unpacked size stands 22 bytes before the name.
  bytes.writeUInt32LE(2 ** 30, bytes.lastIndexOf('xl/worksheets/sheet1.xml') - 22);
  const folder = await mkdtemp(join(tmpdir(), 'emend-limits-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'huge.xlsx'), bytes);
  return join(folder, 'huge.xlsx');
}

test('endless requests and files are refused by a process with a heap of 192 MB', async () => {
  const { key } = await registerAgent('Wordy');
  const input = { cookies: [...site.admin.cookies], agentKey: key, workbook: await hugeWorkbook() };
  const script = join(import.meta.dirname, 'testing/refuse-oversize.ts');
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--max-old-space-size=192', '--import', 'tsx', script, JSON.stringify(input)],
    {
      cwd: join(import.meta.dirname, '../..'),
      env: { ...process.env, DATABASE_URL: site.services.settings.databaseUrl },
    },
  );
  const { refusals, grewMegabytes } = JSON.parse(stdout);
  expect(refusals).toEqual({
    call: '413 A request can have at most 8 MB.',
    lyingCall: '413 A request can have at most 8 MB.',
    strangersCall: '401 Sign in to continue.',
    signIn: '413 A request can have at most 16 KB.',
    answer: '413 A request can have at most 16 MB.',
    upload: '413 A file can have at most 4 GB.',
    rows: expect.stringContaining('limit of 10,000,000 rows'),
    columns: expect.stringContaining('601 columns, and the limit is 500'),
    cell: expect.stringContaining('limit of 100,000 characters'),
    line: expect.stringContaining('limit of 1,000,000 characters'),
    jsonLine: expect.stringContaining('limit of 1,000,000 characters'),
    workbook: expect.stringContaining('limit of 150 MB'),
  });
  // Bytes lie outside the heap, and so outside its cap.
  expect(grewMegabytes).toBeLessThan(256);
});

test('a request has room for the longest row, with every character escaped', async () => {
  const value = '\u0002'.repeat(LIMITS.rowLength / 10);
  const cells = table.columnIds.map(() => ({ kind: 'corrected', value }));
  await site.admin.call('labelRow', { ...(await table.write()), row: 0, cells });
  expect(await table.rows()).toEqual([Array(10).fill(value)]);
});

/** Stops the clock, and spends all but one of someone's requests. */
async function nearTheLimit(id) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 1000 * REQUEST_RATE.duration });
  onTestFinished(() => void vi.useRealTimers());
  await Promise.all(Array.from({ length: REQUEST_RATE.points - 1 }, () => countRequest(id)));
}

test('a person who asks too often is told how long to wait, and holds up nobody else', async () => {
  const { userId, browser } = await site.join();
  await nearTheLimit(userId);
  expect(await browser.isSignedIn()).toBe(true);
  const refused = await browser.post('/internal/call/listDatasets');
  expect([refused.status, refused.headers.get('retry-after'), await refused.json()]).toEqual([
    429,
    '10',
    { code: 'tooMany', message: 'There have been too many requests. Try again in 10 seconds.' },
  ]);
  expect((await browser.get(`/internal/download/${table.tableId}`)).status).toBe(429);
  expect(await site.admin.isSignedIn()).toBe(true);
  vi.setSystemTime(Date.now() + 10_000);
  expect(await browser.isSignedIn()).toBe(true);
});

test('so is an agent', async () => {
  const { agentId, key } = await registerAgent('Eager');
  const claim = () => new Browser().post('/api/v1/agent/claim', {}, { authorization: `Bearer ${key}` });
  await nearTheLimit(`api/${agentId}`);
  expect((await claim()).status).toBe(200);
  const refused = await claim();
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '10']);
  expect(await refused.json()).toMatchObject({ error: { code: 'tooMany' } });
});
