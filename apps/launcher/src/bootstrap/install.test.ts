import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch';
import { isInstalled } from './install.js';

const one = { 'node_modules/one': { version: '1.0.0' } };
const binary = (version: string) => ({ 'node_modules/binary': { version, optional: true } });

async function project(locked: object, installed?: object) {
  const folder = await scratchFolder();
  await writeFile(join(folder, 'package-lock.json'), JSON.stringify({ packages: { '': {}, ...locked } }));
  if (installed) {
    for (const path of Object.keys(installed)) await mkdir(join(folder, path), { recursive: true });
    await writeFile(join(folder, 'node_modules/.package-lock.json'), JSON.stringify({ packages: installed }));
  }
  return folder;
}

test.each([
  ['a fresh clone', one, undefined, false],
  ['a finished install', one, one, true],
  ["another platform's binary", { ...one, ...binary('1.0.0') }, one, true],
  ['an updated binary', binary('2.0.0'), binary('1.0.0'), false],
  ['an updated package', { 'node_modules/one': { version: '1.0.1' } }, one, false],
  ['an added package', { ...one, 'apps/a/node_modules/two': { version: '1.0.0' } }, one, false],
  ['an added workspace', { ...one, 'node_modules/@emend/new': { link: true } }, one, false],
])('judges %s', async (_, locked, installed, expected) => {
  expect(isInstalled(await project(locked, installed))).toBe(expected);
});

test('notices a package that was deleted', async () => {
  const folder = await project(one, one);
  await rm(join(folder, 'node_modules/one'), { recursive: true });
  expect(isInstalled(folder)).toBe(false);
});
