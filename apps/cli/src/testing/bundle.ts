import { execFile } from 'node:child_process';
import { cp, mkdir, mkdtemp, readFile, rm, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;

/** Builds the command and the library into a temporary folder, with no more around them than the package has. */
export async function bundleCommand() {
  const folder = await mkdtemp(join(tmpdir(), 'emend-bundle-'));
  const remove = () => rm(folder, { recursive: true });
  const app = join(folder, 'apps/cli');
  try {
    const { dependencies, optionalDependencies } = JSON.parse(
      await readFile(join(ROOT, 'package.json'), 'utf8'),
    );
    const packages = Object.keys({ ...dependencies, ...optionalDependencies });
    for (const path of ['apps/cli/src', 'prisma', ...packages.map((name) => `node_modules/${name}`)]) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await symlink(join(ROOT, path), join(folder, path));
    }
    await cp(join(ROOT, 'package.json'), join(folder, 'package.json'));
    const args = ['--import', TSX, join(ROOT, 'scripts/bundle.ts'), './src/library/library.ts'];
    const { stderr } = await promisify(execFile)(process.execPath, args, { cwd: app });
    if (stderr) throw new Error(`Bundling the command gave warnings:\n${stderr}`);
  } catch (error) {
    await remove();
    throw error;
  }
  return { folder, main: join(app, 'dist/main.js'), remove };
}
