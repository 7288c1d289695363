import { NextRequest } from 'next/server';
import { expect, test, vi } from 'vitest';
import { proxy } from './proxy';

function visit(url, method = 'GET') {
  vi.stubEnv('EMEND_URL', url);
  return proxy(new NextRequest(url, { method }));
}

test('each page has a nonce of its own, and no other way to run a script', () => {
  const scripts = () =>
    /script-src ([^;]*)/.exec(visit('http://localhost').headers.get('content-security-policy'))[1];
  expect(scripts()).toMatch(/^'nonce-[\w+/=]{22,}' 'strict-dynamic'$/);
  expect(scripts()).not.toBe(scripts());
});

test('a browser is told to keep to HTTPS only where Emend is served by it', () => {
  const isStrict = (url) => visit(url).headers.has('strict-transport-security');
  expect([isStrict('https://emend.example'), isStrict('http://localhost')]).toEqual([true, false]);
});

test('a page takes no POST', () => {
  expect(visit('http://localhost', 'POST').status).toBe(405);
});
