import { execFileSync } from 'node:child_process';
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkOutputs, writeOutputs } from './outputs';
import { scratch } from './testing/command';

test.each([
  ['dirty.csv', undefined, '--out would overwrite the input'],
  ['soft.csv', undefined, '--out would overwrite the input'],
  ['out.csv', 'hard.csv', '--report would overwrite the input'],
  ['out.csv', 'here/out.csv', '--report would overwrite --out'],
  ['absent/out.csv', undefined, 'no such file or directory'],
  ['dirty.csv/out.csv', undefined, 'not a directory'],
  ['here', undefined, 'it is a folder'],
  ['new/', undefined, 'it is a folder'],
  ['pipe', undefined, 'not a regular file'],
])('--out %s with --report %s is refused', async (out, report, message) => {
  const at = scratch();
  symlinkSync(at('dirty.csv'), at('soft.csv'));
  symlinkSync(at(), at('here'));
  linkSync(at('dirty.csv'), at('hard.csv'));
  execFileSync('mkfifo', [at('pipe')]);
  const outputs = { '--out': at(out), '--report': report && at(report) };
  await expect(checkOutputs({ 'the input': at('dirty.csv') }, outputs)).rejects.toThrow(message);
});

test('if one output fails, none is touched and no draft is left', async () => {
  const at = scratch({ 'out.csv': 'old' });
  function* failing() {
    yield 'half';
    throw new Error('broken');
  }
  const outputs = [
    { path: at('out.csv'), chunks: ['new'] },
    { path: at('report.json'), chunks: failing() },
  ];
  await expect(writeOutputs(outputs)).rejects.toThrow('broken');
  expect(readdirSync(at()).sort()).toEqual(['clean.csv', 'dirty.csv', 'out.csv']);
  expect(readFileSync(at('out.csv'), 'utf8')).toBe('old');
});

test('a replaced file keeps its permissions, and a link to it stays a link', async () => {
  const at = scratch({ 'out.csv': 'old' });
  chmodSync(at('out.csv'), 0o600);
  symlinkSync(at('out.csv'), at('link.csv'));
  await writeOutputs([{ path: at('link.csv'), chunks: ['ne', 'w'] }]);
  expect(readFileSync(at('out.csv'), 'utf8')).toBe('new');
  expect(statSync(at('out.csv')).mode & 0o777).toBe(0o600);
  expect(lstatSync(at('link.csv')).isSymbolicLink()).toBe(true);
});
