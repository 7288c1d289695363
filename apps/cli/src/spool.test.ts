import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Spool } from './spool';

function spoolIn(subfolder: string, chunks: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'emend-spool-'));
  vi.stubEnv('TMPDIR', join(folder, subfolder));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const spool = new Spool('the input', 4);
  for (const chunk of chunks) spool.add(Buffer.from(chunk));
  return { spool, folder };
}

test('bytes past its memory come back, as often as asked, and leave no file to be found', async () => {
  const chunks = ['abc', 'de', 'f', 'g'.repeat(2 ** 20)];
  const { spool, folder } = spoolIn('', chunks);
  const copies = await Promise.all([text(spool.read()), text(spool.read())]);
  expect(copies.map((copy) => copy === chunks.join(''))).toEqual([true, true]);
  expect(readdirSync(folder)).toEqual([]);
});

test('a folder that cannot take them is named', () => {
  expect(() => spoolIn('gone', ['abcde'])).toThrow(/a copy of the input in .*gone \(set TMPDIR/);
});
