// Builds the app in the current folder: src/main.ts to dist/main.js, and the engine's thread beside it.
// Arguments name any further entry files.
import { rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { parse } from 'node:path';
import { build } from 'esbuild';
import { dependencies } from '../package.json';

const thread = createRequire(import.meta.url).resolve('@emend/engine/thread');
const ownEntries = process.argv.slice(2).map((file) => [parse(file).name, file]);

await rm('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { main: './src/main.ts', thread, ...Object.fromEntries(ownEntries) },
  outdir: 'dist',
  // The pool looks for thread.js beside its own file, whichever chunk that lands in.
  chunkNames: '[name]-[hash]',
  bundle: true,
  // An installed package has only these. All else is bundled, so it runs at the version that was tested.
  external: Object.keys(dependencies),
  splitting: true,
  platform: 'node',
  // A package's `main` may be UMD, whose own requires esbuild cannot follow.
  mainFields: ['module', 'main'],
  format: 'esm',
  target: 'node20.19',
  // Bundled CommonJS still requires Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  sourcemap: true,
  sourcesContent: false,
  metafile: true,
  logLevel: 'warning',
});

// esbuild gives such a chunk only a default export, so code that passes its tests would fail once built.
for (const { kind, path, original } of Object.values(metafile.inputs).flatMap(({ imports }) => imports)) {
  if (kind === 'dynamic-import' && metafile.inputs[path]?.format === 'cjs') {
    throw new Error(`${original} is CommonJS and imported late. Add it to the root's dependencies.`);
  }
}
