import { readdirSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { checkout } from '../apps/launcher/src/bootstrap/checkout.js';

const MAY_IMPORT = {
  'apps/cli': [
    'audit',
    'connectors',
    'database',
    'engine',
    'formats',
    'launcher',
    'recipe',
    'table',
    'text',
    'values',
  ],
  'apps/demo': ['core', 'formats', 'sample', 'table'],
  'apps/launcher': ['database'],
  'apps/web': [
    'api',
    'connectors',
    'core',
    'formats',
    'formula',
    'policy',
    'rules',
    'sample',
    'table',
    'text',
    'values',
  ],
  'apps/worker': ['core', 'engine', 'formats', 'rules', 'table', 'text', 'values'],
  'packages/api': ['core', 'fixes', 'formats', 'rules', 'table', 'values'],
  'packages/audit': ['formats', 'recipe', 'table'],
  'packages/connectors': ['formats', 'table', 'text'],
  'packages/core': [
    'audit',
    'connectors',
    'fixes',
    'formats',
    'policy',
    'recipe',
    'rules',
    'table',
    'text',
    'values',
  ],
  'packages/database': [],
  'packages/engine': ['table', 'text', 'values'],
  'packages/fixes': ['rules', 'table', 'text'],
  'packages/formats': ['table', 'text', 'values'],
  'packages/formula': ['fixes', 'rules', 'text'],
  'packages/policy': [],
  'packages/recipe': ['fixes', 'formula', 'rules', 'table', 'text', 'values'],
  'packages/rules': ['table', 'text'],
  'packages/sample': ['table'],
  'packages/table': ['text'],
  'packages/text': [],
  'packages/values': ['table', 'text'],
};
const TESTS_MAY_IMPORT = ['api', 'audit', 'connectors', 'database', 'formats', 'sample'];

/** The folders of core, lowest first. Each imports only from those before it, so none lies on a cycle. */
const FLOORS = 'generated platform access ledger tables cleaning work trust publishing notices'.split(' ');
const CORE = 'packages/core/src/';

const WITHOUT_IO =
  /^packages\/(table|text|values|fixes|formula|sample|engine|policy|recipe|rules)\/(?!src\/threads\/)/;
const HARMLESS_BUILTINS = ['assert', 'assert/strict', 'buffer', 'util'];
const TEST_CODE = /\.test\.tsx?$|\/testing(\/|$)/;

/** Why `file` may not import `specifier`, if it may not. */
function objection(file: string, specifier: string): string | undefined {
  const workspace = file.split('/', 2).join('/');
  const inTest = TEST_CODE.test(file);
  const target = specifier.startsWith('.') ? posix.join(file, '..', specifier) : specifier;
  const [, other] = /^@emend\/([^/]+)/.exec(specifier) ?? [];
  const allowed = [...MAY_IMPORT[workspace], ...(inTest ? TESTS_MAY_IMPORT : [])];

  if (specifier.startsWith('.') && !target.startsWith(workspace)) return 'reaches outside its workspace';
  if (other && !allowed.includes(other)) return 'goes against the import direction';
  if (!inTest && TEST_CODE.test(target)) return 'is for tests only';
  if (!inTest && leadsUpwards(file, target)) return 'is on a higher floor';
  if (!inTest && WITHOUT_IO.test(file) && doesIo(target)) return 'does I/O';
}

/** The files at core's root put the floors together, and so are above them all. */
function floorOf(path: string): number {
  const [name] = path.slice(CORE.length).replace(/\.ts$/, '').split('/');
  // It imports nothing, and the browser shares it.
  if (name === 'plain-words') return -1;
  return FLOORS.includes(name) ? FLOORS.indexOf(name) : FLOORS.length;
}

const leadsUpwards = (file: string, target: string) =>
  file.startsWith(CORE) && `${target}/`.startsWith(CORE) && floorOf(target) > floorOf(file);

function doesIo(target: string): boolean {
  const name = target.replace(/^node:/, '');
  if (builtinModules.includes(name)) return !HARMLESS_BUILTINS.includes(name);
  return target === 'piscina' || /^packages\/engine\/src\/threads\/(pool|thread)$/.test(target);
}

function importsIn(source: string): string[] {
  const imports =
    /^(?:import|export|\}).*?\bfrom '([^']+)';|^import '([^']+)'|\b(?:import|require)\('([^']+)'\)/gm;
  return [...source.matchAll(imports)].map((match) => match[1] ?? match[2] ?? match[3]);
}

const entriesOf = (folder: string) => readdirSync(checkout + folder, { withFileTypes: true });

function sourceFiles(folder: string): string[] {
  return entriesOf(folder)
    .filter(({ name }) => !/^(\..*|node_modules|dist|generated)$/.test(name))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? sourceFiles(path) : /\.(tsx?|m?js)$/.test(path) ? [path] : [];
    });
}

const workspaces = ['apps', 'packages'].flatMap((parent) =>
  entriesOf(parent)
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `${parent}/${name}`),
);

test('every workspace has a place in the import direction', () => {
  expect(workspaces.sort()).toEqual(Object.keys(MAY_IMPORT));
});

test('every folder of core is a floor', () => {
  const folders = entriesOf(CORE).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
  expect(folders.filter((name) => !FLOORS.includes(name))).toEqual(['testing']);
});

test.each(workspaces)('%s imports only what it may', (workspace) => {
  const objections = sourceFiles(workspace).flatMap((file) =>
    importsIn(readFileSync(checkout + file, 'utf8')).flatMap((specifier) => {
      const reason = objection(file, specifier);
      return reason ? [`${file}: ${specifier} ${reason}`] : [];
    }),
  );
  expect(objections).toEqual([]);
});

test.each([
  ['packages/core/src/a.ts', "import type { A } from '@emend/engine';"],
  ['packages/core/src/ledger/a.ts', "import type { A } from '../work/jobs/a';"],
  ['packages/core/src/publishing/a/b.ts', "import { a } from '../../use-cases';"],
  ['packages/core/src/trust/a.ts', "import { a } from '..';"],
  ['packages/core/src/plain-words.ts', "import { a } from './platform/a';"],
  ['apps/web/src/a.tsx', "import {\n  a,\n} from '@emend/engine/pool';"],
  ['apps/cli/src/a.ts', "const a = await import('@emend/core');"],
  ['apps/cli/src/a.ts', "export * from '../../../packages/core/src';"],
  ['apps/worker/src/a.ts', "import '@emend/database';"],
  ['apps/worker/src/a.ts', "import { a } from './testing/a';"],
  ['packages/table/src/a.ts', "import { readFile } from 'node:fs/promises';"],
  ['packages/engine/src/a.ts', "export { a } from './threads/pool';"],
])('%s is caught with %j', (file, source) => {
  expect(importsIn(source).map((specifier) => objection(file, specifier))).toEqual([expect.any(String)]);
});
