import { execFile } from 'node:child_process';
import { mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));

/** Bundles the command as the build does, but into a temporary folder. */
export async function bundleCommand() {
  const folder = await mkdtemp(join(tmpdir(), 'emend-bundle-'));
  const remove = () => rm(folder, { recursive: true });
  try {
    await writeFile(join(folder, 'package.json'), '{"type":"module"}');
    await symlink(join(ROOT, 'apps/cli/src'), join(folder, 'src'));
    await symlink(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
    const args = ['--import', 'tsx', join(ROOT, 'scripts/bundle.ts')];
    const { stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder });
    if (stderr) throw new Error(`Bundling the command gave warnings:\n${stderr}`);
  } catch (error) {
    await remove();
    throw error;
  }
  return { folder, main: join(folder, 'dist/main.js'), remove };
}
