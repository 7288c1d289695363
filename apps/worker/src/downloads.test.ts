import { buffer } from 'node:stream/consumers';
import { exportAuditPack, exportTable, useCases } from '@emend/core';
import { expireLease, importForTeam, setUpFile } from '@emend/core/testing';
import {
  claimRun,
  failRun,
  HEAVY_FILES,
  reportAlive,
  reportGone,
  sweep,
  writeDownload,
} from '@emend/core/worker';
import { inlineScheduler } from '@emend/engine';
import { FORMAT_NAMES } from '@emend/formats';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startWorker } from './start-worker';

const { services, ada } = await setUpFile();
const { db } = services;
const rows = Array.from({ length: 25_000 }, (_, row) => [`${row}`, `Town ${row % 50} `.repeat(10), 'secret']);
const table = await importForTeam(ada, [['Id', 'Town', 'Pay'], ...rows]);
const { tableId } = table;
await table.set(0, 1, 'x'.repeat(40_000));
await table.report(1, 1);
const { releaseId } = await useCases.freezeRelease(ada, { tableId, name: 'First' });
await db.run.deleteMany({ where: { state: 'queued' } });

const downloads = () => db.run.findMany({ where: { kind: 'download' } });
const leftOver = async () => [(await downloads()).length, await db.downloadPart.count()];
afterEach(() => db.run.deleteMany({ where: { kind: 'download' } }));

async function runWorker() {
  const worker = startWorker(services.connect(), inlineScheduler);
  onTestFinished(worker.stop);
  await expect.poll(() => db.heartbeat.count()).toBe(1);
}

test('a worker writes the bytes that the web process would, which then reads no column', async () => {
  const wanted = [
    ...FORMAT_NAMES.map((format) => ({ format, at: 1 })),
    { content: 'changes' },
    { content: 'unresolved', releaseId },
    { view: { search: 'town 7' }, isMerged: true, forSpreadsheets: true },
  ];
  async function everyFile(person) {
    const files = [await buffer((await exportAuditPack(person, { tableId, releaseId })).file)];
    for (const input of wanted)
      files.push(await buffer((await exportTable(person, { tableId, ...input })).file));
    return files;
  }
  const expected = await everyFile(ada);
  expect(expected[1].length).toBeGreaterThan(2 * 1024 ** 2);

  await runWorker();
  const web = { ...services.connect(), actor: ada.actor };
  const loads = vi.spyOn(web.cache, 'set');
  expect((await everyFile(web)).map((file, at) => file.equals(expected[at]))).not.toContain(false);
  expect(new Set(loads.mock.calls.map(([key]) => key.split('/')[0]))).toEqual(new Set(['head', 'shape']));
  expect(await leftOver()).toEqual([0, 0]);
});

test('what a format cannot hold is refused before the first byte', async () => {
  await runWorker();
  await expect(exportTable(ada, { tableId, format: 'xlsx' })).rejects.toMatchObject({
    code: 'invalid',
    message: expect.stringContaining('column 2 of row 1 has more than'),
  });
  expect(await leftOver()).toEqual([0, 0]);
});

describe('with a worker that is worked by hand', () => {
  const PART = 1024 ** 2;
  const [exporting] = HEAVY_FILES.keys();

  /** The file is whatever the test pushes, a part at a time. */
  async function begin(input = {}) {
    await reportAlive(services, 'by hand', { threads: 1, runIds: [] });
    onTestFinished(() => reportGone(services, 'by hand'));
    const asked = exportTable(ada, { tableId, ...input });
    asked.catch(() => {});
    await expect.poll(downloads).toHaveLength(1);
    const [{ id }] = await downloads();
    async function attempt() {
      const run = await claimRun(services, id, 'test');
      const { readable, writable } = new TransformStream();
      const writer = writable.getWriter();
      const work = { name: exporting.name, compute: async () => readable };
      const writing = writeDownload(services, run, new Map([[work, 'Writing']]), {
        signal: new AbortController().signal,
        onProgress() {},
      });
      const push = (letter: string) => writer.write(Buffer.alloc(PART, letter));
      return { run, writing, push, end: () => writer.close().then(() => writing) };
    }
    return { id, asked, attempt };
  }

  async function beginReading(input = {}) {
    const download = await begin(input);
    const first = await download.attempt();
    await first.push('a');
    const reader = (await download.asked).file.getReader();
    expect((await reader.read()).value).toHaveLength(PART);
    return { ...download, ...first, reader };
  }

  test('the file is read while it is being written', async () => {
    const { push, end, reader } = await beginReading();
    await push('b');
    expect((await reader.read()).value[0]).toBe('b'.charCodeAt(0));
    await end();
    expect((await reader.read()).done).toBe(true);
    expect(await leftOver()).toEqual([0, 0]);
  });

  test('a second attempt serves the download if nothing has been sent', async () => {
    const { id, asked, attempt } = await begin();
    const first = await attempt();
    await expireLease(services, id);
    const second = await attempt();
    await first.push('a');
    await first.writing;
    await second.push('b');
    await second.end();
    expect((await buffer((await asked).file)).equals(Buffer.alloc(PART, 'b'))).toBe(true);
  });

  test('and otherwise the download breaks off, rather than be spliced', async () => {
    const { id, attempt, reader } = await beginReading();
    await expireLease(services, id);
    await attempt();
    await expect(reader.read()).rejects.toThrow('A worker stopped');
    expect(await leftOver()).toEqual([0, 0]);
  });

  test('so it does if the run fails, which stays on record without its parts', async () => {
    const { run, reader } = await beginReading();
    await db.downloadPart.create({ data: { runId: run.id, attempt: 1, index: 5, bytes: Buffer.of(1) } });
    await failRun(services, run, 'No memory');
    await expect(reader.read()).rejects.toThrow('No memory');
    expect(await leftOver()).toEqual([1, 0]);
  });

  test('and if Postgres loses a part', async () => {
    const { asked, attempt } = await begin();
    const { push, end } = await attempt();
    for (const letter of 'abc') await push(letter);
    await end();
    const { file } = await asked;
    await db.downloadPart.deleteMany({ where: { index: 2 } });
    await expect(buffer(file)).rejects.toThrow('has been lost');
  });

  test('a client that leaves before the first byte ends the run', async () => {
    const client = new AbortController();
    const { asked } = await begin({ signal: client.signal });
    client.abort();
    await expect(asked).rejects.toThrow('called off');
    expect(await leftOver()).toEqual([0, 0]);
  });

  test.each(['cancels', 'only goes'])('one that %s later ends the run and the writing', async (how) => {
    const client = new AbortController();
    const { asked, attempt } = await begin({ signal: client.signal });
    const { push, writing } = await attempt();
    for (const letter of 'ab') await push(letter);
    const { file } = await asked;
    if (how === 'cancels') await file.cancel();
    else client.abort();
    await expect.poll(leftOver).toEqual([0, 0]);
    // It may have stopped at the part before.
    await push('c').catch(() => {});
    await writing;
    expect(await leftOver()).toEqual([0, 0]);
  });

  test('the sweep spares a long download for as long as parts are taken', async () => {
    const { id, push, reader } = await beginReading();
    const age = () => db.run.update({ where: { id }, data: { createdAt: new Date(0) } });
    await age();
    await push('b');
    await reader.read();
    await sweep(services);
    expect(await downloads()).toHaveLength(1);
    await age();
    await sweep(services);
    await expect(reader.read()).rejects.toThrow('called off');
  });
});

test('a column that is hidden from someone is not in the file that a worker writes for them', async () => {
  const { person } = await table.join('Cora', 'curator');
  await useCases.setColumn(ada, {
    tableId,
    columnId: table.columnIds[2],
    isProtected: false,
    hiddenFrom: ['curator'],
  });
  await runWorker();
  const written = vi.spyOn([...HEAVY_FILES.keys()][0], 'compute');
  const csvOf = async (who) => `${await buffer((await exportTable(who, { tableId })).file)}`;
  expect((await csvOf(ada)).includes('secret')).toBe(true);
  expect(/secret|Pay/.test(await csvOf(person))).toBe(false);
  expect(written.mock.calls.map(([{ cache }]) => cache === services.cache)).toEqual([false, false]);
});
