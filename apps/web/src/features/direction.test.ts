import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';

/** Lowest first. The floors are core's, less those that have no screens. */
const LAYERS = [
  'server',
  'ui',
  'access',
  'tables',
  'cleaning',
  'work',
  'trust',
  'publishing',
  'notices',
  'app',
];

type Sources = Record<string, string>;

/** A feature as `floor/name`, or else the first folder of the path. */
function partOf(path: string): string {
  const [top, floor, feature] = path.split('/');
  return top === 'features' ? `${floor}/${feature}` : top;
}

/** For each part, the others that it imports, be it only for a type. */
function importGraph(sources: Sources): Map<string, Set<string>> {
  const graph = new Map<string, Set<string>>();
  for (const [file, source] of Object.entries(sources)) {
    const from = partOf(file);
    const targets = graph.get(from) ?? new Set();
    for (const [, path] of source.matchAll(/(?:from |import |import\()'((?:@\/|\.)[^']*)'/g))
      targets.add(partOf(path.startsWith('@/') ? path.slice(2) : posix.join(file, '..', path)));
    targets.delete(from);
    graph.set(from, targets);
  }
  return graph;
}

function objections(sources: Sources): string[] {
  const graph = importGraph(sources);
  const layerOf = (part: string) => LAYERS.indexOf(part.split('/')[0]);
  return [...graph].flatMap(([part, targets]) => {
    if (layerOf(part) < 0) return [`${part} is on no floor`];
    const reached = new Set(targets);
    for (const other of reached) for (const next of graph.get(other) ?? []) reached.add(next);
    return [
      ...[...targets]
        .filter((to) => layerOf(to) > layerOf(part))
        .map((to) => `${part} imports ${to} above it`),
      ...(reached.has(part) ? [`${part} lies on a cycle`] : []),
    ];
  });
}

test('features import only from their own floor and below, and never in a cycle', () => {
  const root = join(import.meta.dirname, '..');
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll(sep, '/'))
    .filter(
      (file) => /^(server|ui|features|app)\/.*\.tsx?$/.test(file) && !/\.test\.|\/testing\//.test(file),
    );
  expect(files).toContain('ui/button.tsx');
  const sources = Object.fromEntries(files.map((file) => [file, readFileSync(join(root, file), 'utf8')]));
  expect(objections(sources)).toEqual([]);
});

test.each<[Sources, string]>([
  [{ 'ui/a.ts': "import { a } from '@/features/access/b/c';" }, 'ui imports access/b above it'],
  [
    { 'features/tables/a/a.ts': "import type { A } from '../../work/b/c';" },
    'tables/a imports work/b above it',
  ],
  [{ 'features/other/a/a.ts': '' }, 'other/a is on no floor'],
  [
    {
      'features/work/a/one.ts': "import '../b/one';",
      'features/work/b/two.ts': "import '../c/one';",
      'features/work/c/two.ts': "import('../a/two');",
    },
    'work/a lies on a cycle',
  ],
])('%j is caught', (sources, objection) => {
  expect(objections(sources)).toContain(objection);
});
