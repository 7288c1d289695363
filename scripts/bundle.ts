// Builds the app in the current folder: src/main.ts to dist/main.js, and the engine's thread beside it.
// Arguments name the entry files of any further threads.
import { rm } from 'node:fs/promises';
import { parse } from 'node:path';
import { build, type Plugin } from 'esbuild';

/** Every run of the command loads these, and Node takes far longer to import CommonJS than a bundle. */
const BUNDLED_PACKAGES = new Set(['commander', 'papaparse']);

/** Workspace packages export TypeScript, so they must be bundled. Node loads the rest itself. */
const leavePackagesExternal: Plugin = {
  name: 'leave-packages-external',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === 'entry-point' || path.startsWith('@emend/') || BUNDLED_PACKAGES.has(path)
        ? undefined
        : { external: true },
    );
  },
};

const ownThreads = process.argv.slice(2).map((file) => [parse(file).name, file]);

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: { main: './src/main.ts', thread: '@emend/engine/thread', ...Object.fromEntries(ownThreads) },
  outdir: 'dist',
  // The pool looks for thread.js beside its own file, whichever chunk that lands in.
  chunkNames: '[name]-[hash]',
  bundle: true,
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  // Bundled CommonJS still requires Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  sourcemap: true,
  logLevel: 'warning',
  plugins: [leavePackagesExternal],
});
