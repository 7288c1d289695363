import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runNpm } from './run-npm.js';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

/** npm writes this last, so it exists only after an install that finished. */
const RECEIPT = join('node_modules', '.package-lock.json');

/**
 * Installs the locked dependencies, unless they are all there already.
 * @param {string} folder
 * @param {AbortSignal} signal
 */
export async function installIfNeeded(folder, signal) {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Error(`Emend needs Node 20.19 or later, and this is ${process.versions.node}.`);
  }
  if (isInstalled(folder)) return;
  console.error('Installing dependencies. This can take a few minutes.');
  const command = existsSync(join(folder, RECEIPT)) ? ['install', '--no-save'] : ['ci'];
  // The build needs the development tools, which NODE_ENV=production would leave out.
  const flags = ['--include=dev', '--include=optional', '--no-audit', '--no-fund'];
  await runNpm([...command, ...flags], { cwd: folder, signal });
}

/** @param {string} folder */
export function isInstalled(folder) {
  if (!existsSync(join(folder, RECEIPT))) return false;
  const installed = readPackages(join(folder, RECEIPT));
  return Object.entries(readPackages(join(folder, 'package-lock.json')))
    .filter(([path]) => path.includes('node_modules/'))
    .every(([path, { version, optional }]) =>
      // Most optional packages are binaries for other platforms.
      installed[path] ? installed[path].version === version && existsSync(join(folder, path)) : optional,
    );
}

/**
 * @param {string} lockfile
 * @returns {Packages}
 */
function readPackages(lockfile) {
  return JSON.parse(readFileSync(lockfile, 'utf8')).packages;
}
