import { expect, test } from 'vitest';
import { readMailSettings } from './mail-settings';

const FROM = 'emend@example.test';

test.each([
  [
    'smtp://me%40a.test:p%2Fw@mail.example.test',
    { port: 587, requireTLS: true, auth: { user: 'me@a.test', pass: 'p/w' } },
  ],
  ['smtps://mail.example.test', { port: 465, secure: true, auth: undefined }],
  ['smtp://10.0.0.5:25', { port: 25, requireTLS: true, ignoreTLS: false }],
  ['smtp://127.0.0.1.example.test', { requireTLS: true }],
  ['smtp://localhost:25', { host: '127.0.0.1', requireTLS: false }],
  ['smtp://[::1]:25', { host: '::1', requireTLS: false }],
])('%s', (url, server) => {
  expect(readMailSettings(url, FROM)?.server).toMatchObject(server);
});

test.each([
  'mail.example.test',
  'https://a:hunter2@a.test',
  'smtp://a:hunter2%@a.test',
  'smtp://a:hunter2@a.test?ignoreTLS=true',
])('%s is refused, and not quoted', (url) => {
  expect(() => readMailSettings(url, FROM)).toThrow(/^EMEND_SMTP_URL must be(?!.*hunter2)/);
});

test('a server needs a sender, and with no server there is no mail', () => {
  expect(() => readMailSettings('smtp://a.test')).toThrow('EMEND_MAIL_FROM');
  expect(readMailSettings('', FROM)).toBeUndefined();
});
