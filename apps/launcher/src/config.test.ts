import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readConfig } from './config';

const read = (env: Record<string, string>) => readConfig(env, '/home/me');

test('listens on loopback by default, and takes an empty variable as unset', () => {
  const config = read({ HOSTNAME: 'build-box', PORT: '', EMEND_HOST: '', DATABASE_URL: '' });
  expect(config).toMatchObject({ host: '127.0.0.1', url: 'http://127.0.0.1:3000', databaseUrl: undefined });
});

test('takes a relative data folder from where the command was typed', () => {
  expect(read({ EMEND_DATA_DIR: 'my data' }).dataFolder).toBe(resolve('/home/me/my data'));
});

test.each([
  [{ EMEND_HOST: '0.0.0.0', PORT: '8080' }, 'http://127.0.0.1:8080'],
  [{ EMEND_HOST: '::1' }, 'http://[::1]:3000'],
  [{ EMEND_HOST: 'emend.example.com', PORT: '80' }, 'http://emend.example.com'],
  [{ EMEND_URL: 'https://Emend.example.com/' }, 'https://emend.example.com'],
])('with %j, people open %s', (env, url) => {
  expect(read(env).url).toBe(url);
});

test.each([
  ['PORT', 'abc'],
  ['PORT', '0'],
  ['PORT', '65536'],
  ['PORT', '80.5'],
  ['PORT', '0x50'],
  ['EMEND_HOST', 'http://example.com'],
  ['EMEND_HOST', 'localhost:3000'],
  ['EMEND_HOST', '300.1.1.1'],
  ['EMEND_URL', 'example.com'],
  ['EMEND_URL', 'localhost:3000'],
  ['EMEND_URL', 'https://example.com/emend'],
  ['EMEND_SECRET', 'short'],
  ['DATABASE_URL', 'mysql://localhost/emend'],
  ['REDIS_URL', 'localhost:6379'],
  ['EMEND_THREADS', '0'],
  ['EMEND_LOG_LEVEL', 'loud'],
])('refuses %s=%s by name', (variable, value) => {
  expect(() => read({ [variable]: value })).toThrow(new RegExp(`^${variable} must [^\n]+$`));
});
