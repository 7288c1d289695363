import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { waitUntilHealthy } from './health';
import { listen } from './testing/scratch';

const never = new AbortController().signal;

test('waits through unhealthy answers', async () => {
  const statuses = [503, 503, 200];
  const port = await listen(createServer((_, response) => response.writeHead(statuses.shift()).end()));
  await waitUntilHealthy(`http://127.0.0.1:${port}`, never);
  expect(statuses).toEqual([]);
});

test('gives up with the last answer', async () => {
  const port = await listen(createServer((_, response) => response.writeHead(503).end('no worker')));
  await expect(waitUntilHealthy(`http://127.0.0.1:${port}`, never, 3000)).rejects.toThrow('503 no worker');
});
