#!/usr/bin/env node
// npm links a command at install time, before anything is built, so this file must be in the repository.
import { existsSync } from 'node:fs';

const main = new URL('../dist/main.js', import.meta.url);
if (existsSync(main)) {
  await import(main.href);
} else {
  console.error(
    'error: Emend is not built. In a checkout, run "npm run build". From git, install it with its scripts allowed.',
  );
  process.exitCode = 1;
}
