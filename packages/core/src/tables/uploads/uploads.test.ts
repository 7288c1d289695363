import { createHash, randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { PART_BYTES } from '../../platform/parts';
import { importRows, setUpFile, upload } from '../../testing';
import { cancelRun, listDatasets, startImport } from '../../use-cases';
import { sweep } from '../../work/operations/sweep';
import { openUpload } from './open-upload';
import { storeUpload } from './store-upload';

const { ada } = await setUpFile();
const chunks = Array.from({ length: 5 }, () => randomBytes(PART_BYTES / 2));
const file = Buffer.concat(chunks);
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const store = (more) =>
  storeUpload(ada, { name: 'a.csv', bytes: Readable.from(chunks), maxBytes: file.length, ...more });

test('a file of several parts comes back byte for byte', async () => {
  const { uploadId } = await store({});
  expect(sha256(await buffer((await openUpload(ada, { uploadId })).bytes))).toBe(sha256(file));
  const stored = await ada.db.upload.findUnique({ where: { id: uploadId }, include: { _count: true } });
  expect(stored).toMatchObject({ sha256: sha256(file), _count: { parts: 3 } });
});

async function* breakingOff() {
  yield* chunks;
  throw new Error('The line dropped');
}

async function* stalling() {
  yield* chunks;
  await new Promise(() => {});
}

test.each([
  ['says it is too large', { declaredBytes: 2 * PART_BYTES, maxBytes: PART_BYTES }, 'at most 1 MB'],
  ['proves too large', { maxBytes: 2 * PART_BYTES }, 'at most 2 MB'],
  ['ends early', { declaredBytes: file.length + 1, maxBytes: 9 * PART_BYTES }, 'broke off'],
  ['stalls', { bytes: stalling(), stallMs: 10 }, 'The upload stalled'],
  ['fails', { bytes: breakingOff() }, 'The line dropped'],
])('an upload that %s leaves nothing', async (_, more, message) => {
  const before = await ada.db.upload.count();
  await expect(store(more)).rejects.toThrow(message);
  expect(await ada.db.upload.count()).toBe(before);
});

test('the sweep clears away an upload that has stalled, but not one that is only slow', async () => {
  const sweepAfter = async (minutes: number) => {
    await ada.db
      .$executeRaw`UPDATE "Upload" SET "createdAt" = "createdAt" - ${minutes}::int * interval '1 minute'`;
    await sweep(ada);
  };
  async function* pausing(minutes: number) {
    for (let parts = 0; parts < 3; parts++) {
      await sweepAfter(minutes);
      yield file.subarray(0, PART_BYTES);
    }
  }
  const maxBytes = 3 * PART_BYTES;
  await store({ bytes: pausing(1), maxBytes });
  const before = await ada.db.upload.count();
  await expect(store({ bytes: pausing(3), maxBytes })).rejects.toThrow('broke off');
  expect(await ada.db.upload.count()).toBe(before);
});

test('the sweep spares an upload that is too slow to fill a part', async () => {
  const where = { name: 'slow.csv' };
  async function* trickling() {
    yield Buffer.from('a');
    await ada.db.upload.updateMany({ where, data: { createdAt: new Date(0) } });
    await expect.poll(() => ada.db.upload.count({ where: { ...where, createdAt: new Date(0) } })).toBe(0);
    await sweep(ada);
    yield Buffer.from('b');
  }
  const eager = { ...ada, timing: { ...ada.timing, leaseMs: 60 } };
  const stored = await storeUpload(eager, { ...where, bytes: trickling(), maxBytes: 2 });
  expect(stored.byteLength).toBe(2);
});

test('a second click joins the first import, and a cancelled one can be started again', async () => {
  const input = { uploadId: await upload(ada, 'a'), name: 'A', settings: {} };
  const [first, second] = await Promise.all([startImport(ada, input), startImport(ada, input)]);
  expect(second).toEqual(first);
  await cancelRun(ada, first);
  expect(await startImport(ada, input)).not.toEqual(first);
});

test('a column of several parts comes back whole', async () => {
  const rows = [...'abc'].map((letter) => [letter.repeat(PART_BYTES / 2), 'é']);
  const table = await importRows(ada, [['', ''], ...rows], { name: 'Long' });
  expect(sha256(String(await table.rows()))).toBe(sha256(String(rows)));
  expect(await listDatasets(ada, {})).toMatchObject([
    { name: 'Long', tables: [{ name: 'Long', rowCount: 3, columnCount: 2, labelCount: 0 }] },
  ]);
});

test('the sweep clears away old files, unless they were imported or are about to be', async () => {
  await importRows(ada, [['a'], ['b']], { name: 'imported' });
  await startImport(ada, { uploadId: await upload(ada, 'a', 'waiting.csv'), name: 'A', settings: {} });
  await upload(ada, 'a', 'forgotten.csv');
  await ada.db.upload.updateMany({ data: { createdAt: new Date(0) } });
  await upload(ada, 'a', 'new.csv');
  await sweep(ada);
  const names = (await ada.db.upload.findMany()).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['imported.csv', 'waiting.csv', 'new.csv']));
  expect(names).not.toContain('forgotten.csv');
});
