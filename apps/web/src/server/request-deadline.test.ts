import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { limitSlowRequests } from './request-deadline';

const LIMIT_MS = 200;
const limits = { requestTimeout: LIMIT_MS, headersTimeout: LIMIT_MS, connectionsCheckingInterval: 20 };
const server = createServer(limits, async (incoming, response) => {
  if (incoming.url?.endsWith('refused')) response.writeHead(401).end();
  else response.end(await text(incoming).catch(() => ''));
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const stop = limitSlowRequests(LIMIT_MS);
afterAll(() => {
  stop();
  server.close();
});

/** Sends a byte now and then, until it is ended or cut off. */
function trickle(path: string) {
  const { port } = server.address() as { port: number };
  const headers = { Connection: 'keep-alive' };
  const sending = request({ host: '127.0.0.1', port, path, method: 'POST', headers, agent: false });
  const timer = setInterval(() => sending.writableEnded || sending.write('a'), 10);
  sending.on('error', () => {}).flushHeaders();
  return {
    sending,
    answer: new Promise<IncomingMessage>((resolve) => sending.on('response', resolve)),
    closed: new Promise((resolve) => sending.on('close', resolve)).then(() => clearInterval(timer)),
  };
}

test('uploads outlast the deadline that ends other requests', async () => {
  const uploads = ['/internal/upload?name=a.csv', '/api/v1/uploads?name=a.csv'].map(trickle);
  for (const path of ['/internal/call/setCells', '/api/v1/uploads-not']) {
    expect((await trickle(path).answer).statusCode).toBe(408);
  }
  for (const { sending, answer } of uploads) {
    sending.end('z');
    expect(await text(await answer)).toMatch(/^a+z$/);
  }
});

test('an upload that was refused cannot hold its connection', async () => {
  const { answer, closed } = trickle('/internal/upload?name=refused');
  expect((await answer).statusCode).toBe(401);
  await closed;
});
