import { execFile } from 'node:child_process';
import { mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    bundle: string;
  }
}

/** Bundles the command once for the test run, as the build does. From source, each start takes a second longer. */
export default async function setup(project: TestProject) {
  const { root } = project.config;
  const folder = await mkdtemp(join(tmpdir(), 'emend-bundle-'));
  const remove = () => rm(folder, { recursive: true });
  try {
    await writeFile(join(folder, 'package.json'), '{"type":"module"}');
    await symlink(join(root, 'apps/cli/src'), join(folder, 'src'));
    await symlink(join(root, 'node_modules'), join(folder, 'node_modules'));
    const args = ['--import', 'tsx', join(root, 'scripts/bundle.ts')];
    const { stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder });
    if (stderr) throw new Error(`Bundling the command gave warnings:\n${stderr}`);
  } catch (error) {
    await remove();
    throw error;
  }
  project.provide('bundle', join(folder, 'dist/main.js'));
  return remove;
}
