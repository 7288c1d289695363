import { alterPack, examplePack, sha256Of, unpack } from '@emend/audit/testing';
import { expect, test } from 'vitest';
import { emend, scratch } from './testing/command';

test('verify passes a true pack, and otherwise says what is wrong in text that cannot drive a terminal', async () => {
  const pack = await examplePack();
  const fingerprint = sha256Of((await unpack(pack)).SHA256SUMS);
  const altered = await alterPack(pack, { 'released.csv': (text) => text.replace('Bath', '\u009b2J') });
  const path = scratch({ 'true.zip': pack, 'altered.zip': altered });
  const results = await Promise.all([
    emend('verify', path('true.zip'), '--expect', fingerprint.toUpperCase()),
    emend('verify', path('altered.zip')),
    emend('verify', path('absent.zip')),
    emend('verify', path('true.zip'), '--expect', 'abc'),
  ]);
  expect(results).toMatchObject([
    { code: 0, stdout: expect.stringMatching(/Verified release “June”.*the one expected/s), stderr: '' },
    { code: 1, stdout: '', stderr: expect.stringContaining('"\\u{9B}2J" in row 4, column "town"') },
    { code: 1, stderr: expect.stringContaining('no such file') },
    { code: 2, stderr: expect.stringContaining('64 hexadecimal digits') },
  ]);
});
