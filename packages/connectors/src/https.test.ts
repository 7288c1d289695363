import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import ipaddr from 'ipaddr.js';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { connectorFor } from '.';
import { connectionSchema } from './schema';
import { send } from './send';
import { startCutter, startHttps } from './testing';
import { extractOf } from './testing/extracts';

afterEach(() => vi.restoreAllMocks());

async function serve(handler: RequestListener) {
  const server = await startHttps(handler);
  onTestFinished(server.stop);
  return server;
}
const open = (url: string, ca?: string) =>
  connectorFor(connectionSchema.parse({ kind: 'https', url, ca, headerValue: 'hunter2' }));
const download = async (url: string, ca?: string) =>
  text((await (await open(url, ca)).read({ file: 'any' })).bytes);
/** Has the guard take loopback for link-local, so that it is tried on a server of our own. */
const forbidLoopback = () => {
  for (const family of [ipaddr.IPv4, ipaddr.IPv6])
    vi.spyOn(family.prototype, 'range').mockReturnValue('linkLocal');
};

test('a file is read with its name, types and nulls', async () => {
  const { url, ca } = await serve((_, response) => response.end('{"a":1.10,"b":null}\n{"a":2,"b":""}\n'));
  const { name, rows } = await extractOf(await open(`${url}/x/caf%C3%A9.jsonl?v=1`, ca), { file: 'any' });
  expect([name, rows]).toEqual([
    'café.jsonl',
    [
      ['1.10', null],
      ['2', ''],
    ],
  ]);
});

test('the secret follows a redirect within its origin, and never after one to another', async () => {
  const seen: unknown[] = [];
  const handler: RequestListener = ({ url = '', headers }, response) => {
    seen.push(headers.authorization);
    const location = { '/a': '/b', '/b': `${other.url}/c`, '/c': `${home.url}/d` }[url];
    response.writeHead(location ? 302 : 200, location ? { location } : {}).end('done');
  };
  const [home, other] = [await serve(handler), await serve(handler)];
  expect(await download(`${home.url}/a`, home.ca)).toBe('done');
  expect(seen).toEqual(['hunter2', 'hunter2', undefined, undefined]);
});

test('a redirect passes the guard, stays on HTTPS, and ends', async () => {
  const reached = vi.fn((_, response) => response.end());
  const other = await serve(reached);
  let location = '/';
  const { url, ca } = await serve((request, response) => {
    if (request.url === '/forbid') forbidLoopback();
    response.writeHead(307, { location }).end();
  });
  await expect(download(url, ca)).rejects.toThrow('more than 5 times');
  location = `http://127.0.0.1:${other.port}`;
  await expect(download(url, ca)).rejects.toThrow('not HTTPS');
  for (location of [other.url, `https://localhost:${other.port}`]) {
    await expect(download(`${url}/forbid`, ca)).rejects.toThrow('link-local');
    vi.restoreAllMocks();
  }
  expect(reached).not.toHaveBeenCalled();
});

test.each(['postgres', 'mysql', 's3'])('%s passes the guard, by name and by address', async (kind) => {
  const { port } = await serve(() => {});
  forbidLoopback();
  for (const host of ['localhost', '127.0.0.1']) {
    const settings = {
      kind,
      host,
      port,
      database: 'a',
      user: 'a',
      bucket: 'aaa',
      endpoint: `https://${host}:${port}`,
    };
    await expect((await connectorFor(connectionSchema.parse(settings))).test()).rejects.toMatchObject({
      code: 'forbidden',
    });
  }
});

test('a certificate must be trusted, and for the host', async () => {
  const { url, port, ca } = await serve((_, response) => response.end());
  await expect(download(url)).rejects.toThrow('is not trusted');
  await expect(download(`https://localhost:${port}`, ca)).rejects.toThrow('for another name');
});

test('a refusal repeats neither the address nor the server’s words', async () => {
  const { url, ca } = await serve((_, response) => response.writeHead(403, 'hunter2').end('hunter2'));
  await expect(download(`${url}/?signature=abc`, ca)).rejects.toMatchObject({
    code: 'denied',
    message: '127.0.0.1 answered 403 (Forbidden).',
  });
});

test.each([
  ['a length', { 'content-length': 400_000 }],
  ['chunks', {}],
])('a download with %s that is cut is an error', async (_, headers) => {
  const { port, ca } = await serve((_, response) =>
    response.writeHead(200, headers).end('a,b\n'.repeat(100_000)),
  );
  const cutter = await startCutter(port);
  onTestFinished(cutter.stop);
  void cutter.cut({ way: 'down', when: (_, total) => total > 200_000 });
  await expect(download(`https://127.0.0.1:${cutter.port}`, ca)).rejects.toMatchObject({
    code: 'unreachable',
  });
});

test('an answer with no stated end, or too large a one, is refused', async () => {
  const { url, ca } = await serve(({ url, socket }) =>
    socket.end(`HTTP/1.0 200 OK\r\n${url === '/large' ? 'Content-Length: 5000000000\r\n' : ''}\r\na,b\n`),
  );
  await expect(download(url, ca)).rejects.toThrow('does not say where its answer ends');
  await expect(download(`${url}/large`, ca)).rejects.toThrow('over the limit of 4 GB');
});

test('silence ends a request, and so does a signal', async () => {
  const stop = new AbortController();
  const { url, ca } = await serve((request) => request.url === '/stop' && stop.abort(new Error('Enough')));
  await expect(send(url, { ca, silenceMs: 50 })).rejects.toThrow('did not answer in time');
  await expect(send(`${url}/stop`, { ca, signal: stop.signal })).rejects.toThrow('Enough');
});
