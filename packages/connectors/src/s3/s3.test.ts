import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { writeTable } from '@emend/formats';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Connector, connectorFor } from '..';
import { connectionSchema } from '../schema';
import { has, startCutter, startHttps, startSeaweed } from '../testing';
import { extractOf } from '../testing/extracts';
import { bucketOf } from './bucket';

const bytesOf = (content: string | Buffer) => Readable.from([Buffer.from(content)]);

describe.runIf(has('weed'))('SeaweedFS', () => {
  let server: Awaited<ReturnType<typeof startSeaweed>>;
  beforeAll(async () => {
    server = await startSeaweed();
  });
  afterAll(() => server?.stop());

  const open = async (settings = {}) =>
    (await connectorFor({ ...server.connection, ...settings })) as Required<Connector>;
  const large = randomBytes(17 * 2 ** 20);

  test('a typed table goes out and comes back, under awkward names, within its folder', async () => {
    const connector = await open({ folder: 'team' });
    await (await open()).writeFile({ file: 'teammate.csv', stamp: 'a', bytes: bytesOf('a') });
    const file = "in/a b+c&d=é%20(1)'?#<.jsonl";
    await connector.writeFile({
      file,
      stamp: 'a',
      bytes: bytesOf('{"n":9007199254740993,"s":""}\n{"n":null,"s":null}\n'),
    });
    const { table, original, rows } = await extractOf(connector, { file });
    await connector.writeFile({
      file: 'out.parquet',
      stamp: 'a',
      bytes: await writeTable(table, { format: 'parquet', original }),
    });
    const back = await extractOf(connector, { file: 'out.parquet' });
    expect([rows, back.rows]).toEqual(
      Array(2).fill([
        ['9007199254740993', ''],
        [null, null],
      ]),
    );
    expect(back.original.reading.sourceColumns?.map(({ type }) => type)).toEqual(['integer', 'text']);
    expect(await connector.list()).toEqual({ sources: [{ file }, { file: 'out.parquet' }], isCut: false });
    expect((await connector.list('in/a b+')).sources).toEqual([{ file }]);
    await expect(connector.read({ file: '../teammate.csv' })).rejects.toThrow('No part of a file’s name');
  });

  test.each([
    ['small', Buffer.from('a')],
    ['large', large],
  ])('a %s file is safe to repeat, and replaces another only if asked', async (file, content) => {
    const connector = await open();
    const write = (stamp: string, replace = false) =>
      connector.writeFile({ file, stamp, replace, bytes: bytesOf(content) });
    expect(await write('1')).toMatchObject({ status: 'written' });
    expect(await write('1')).toMatchObject({ status: 'already' });
    await expect(write('2')).rejects.toMatchObject({ code: 'exists' });
    expect(await write('2', true)).toMatchObject({ status: 'written' });
    expect((await buffer((await connector.read({ file })).bytes)).equals(content)).toBe(true);
  });

  test('a transfer that is cut gives no shorter file, and leaves no part behind', async ({
    onTestFinished,
  }) => {
    const cutter = await startCutter(Number(new URL(server.connection.endpoint ?? '').port));
    onTestFinished(cutter.stop);
    const connector = await open({ endpoint: `http://127.0.0.1:${cutter.port}` });
    const write = () => connector.writeFile({ file: 'cut', stamp: 'a', bytes: bytesOf(large) });
    void cutter.cut({ way: 'up', when: (_, total) => total > 10 * 2 ** 20 });
    await expect(write()).rejects.toMatchObject({ code: 'unreachable' });
    await expect(connector.read({ file: 'cut' })).rejects.toMatchObject({ code: 'missing' });
    const uploads = await bucketOf(server.connection).callForXml(
      { query: { uploads: '' } },
      'ListMultipartUploadsResult',
    );
    expect(uploads('UploadId')).toEqual([]);

    await write();
    void cutter.cut({ way: 'down', when: (_, total) => total > 2 ** 20 });
    await expect(buffer((await connector.read({ file: 'cut' })).bytes)).rejects.toMatchObject({
      code: 'unreachable',
    });
  });

  test('a wrong key or bucket is named', async () => {
    await expect((await open({ secretAccessKey: 'wrong' })).test()).rejects.toThrow('Check the secret key');
    await expect((await open({ bucket: 'absent' })).test()).rejects.toThrow('no such bucket');
  });
});

test('a list follows short pages, and an error after a 200 is an error', async ({ onTestFinished }) => {
  const { url, ca, stop } = await startHttps((request, response) => {
    const more = '<IsTruncated>true</IsTruncated><NextContinuationToken>a+b</NextContinuationToken>';
    const page = request.url?.includes('continuation-token=a%2Bb') ? '<Key>b</Key>' : `<Key>a</Key>${more}`;
    response.end(
      request.url?.includes('fail')
        ? '<Error><Code>InternalError</Code></Error>'
        : `<ListBucketResult>${page}</ListBucketResult>`,
    );
  });
  onTestFinished(stop);
  const connector = await connectorFor(
    connectionSchema.parse({ kind: 's3', endpoint: url, bucket: 'tables', ca }),
  );
  expect(await connector.list()).toEqual({ sources: [{ file: 'a' }, { file: 'b' }], isCut: false });
  await expect(connector.list('fail')).rejects.toMatchObject({ code: 'unreachable' });
});
