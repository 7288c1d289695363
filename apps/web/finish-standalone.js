// Makes Next's standalone server whole and portable, so that a checkout runs the very files that the package holds.
import { cpSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STANDALONE = '.next/standalone';
const APP = join(STANDALONE, 'apps/web');

// Next leaves the static files out, expecting a CDN to serve them.
cpSync('.next/static', join(APP, '.next/static'), { recursive: true });

// The image resizer is turned off, and its binaries are for the platform that builds.
for (const name of ['sharp', '@img']) {
  rmSync(join(STANDALONE, 'node_modules', name), { recursive: true, force: true });
}

// Next reaches the packages that it does not bundle through symbolic links, which npm cannot pack.
for (const entry of readdirSync(STANDALONE, { recursive: true, withFileTypes: true })) {
  if (!entry.isSymbolicLink()) continue;
  const link = join(entry.parentPath, entry.name);
  const target = realpathSync(link);
  rmSync(link);
  cpSync(target, link, { recursive: true });
}

// Next records the folders that it was built in, under these keys. Its server has no use for them.
const BUILD_FOLDERS = /("(?:appDir|outputFileTracingRoot|repoRoot|root)": ?)"(?:[^"\\]|\\.)*"/g;
for (const file of [join(APP, 'server.js'), join(APP, '.next/required-server-files.json')]) {
  writeFileSync(file, readFileSync(file, 'utf8').replace(BUILD_FOLDERS, '$1"."'));
}
