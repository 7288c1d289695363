import { expect, test } from 'vitest';
import { allowScripts, dependencies, optionalDependencies, version } from '../package.json';
import { packages } from '../package-lock.json';

const locked = Object.entries(packages);

test('names no registry, so that it installs through any mirror', () => {
  expect(locked.filter(([, { resolved, link }]) => resolved && !link).map(([path]) => path)).toEqual([]);
});

// npm silently leaves out an optional package that its registry lacks, which breaks only other platforms.
test("has every platform's binaries", () => {
  const wanted = locked.flatMap(([, entry]) => Object.keys(entry.optionalDependencies ?? {}));
  const names = new Set(locked.map(([path]) => path.split('node_modules/').at(-1)));
  expect(wanted.filter((name) => !names.has(name))).toEqual([]);
});

test('has no install script that package.json neither allows nor denies', () => {
  const scripted = locked.filter(([, entry]) => entry.hasInstallScript);
  const names = scripted.map(([path]) => path.split('node_modules/').at(-1));
  expect(names.filter((name) => !(name in allowScripts))).toEqual([]);
});

// The web app carries the locked versions with it, and shares the queue's tables with the worker.
test('gives an installed package the versions that were tested, and one version number', () => {
  for (const [name, pinned] of Object.entries({ ...dependencies, ...optionalDependencies })) {
    const copies = locked.filter(([path]) => path.endsWith(`node_modules/${name}`));
    expect([name, copies.map(([, entry]) => entry.version)]).toEqual([name, [pinned]]);
  }
  expect(packages['apps/cli'].version).toBe(version);
});
