// `npm run test:install`: installs Emend outside the checkout, in both ways, and uses each as its owner would.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command, Option } from 'commander';
import { checkout } from '../../apps/launcher/src/bootstrap/checkout.js';
import { stopSignal } from '../../apps/launcher/src/bootstrap/stop-signal.js';
import { checkCommands } from './check-commands';
import { checkLibrary } from './check-library';
import { checkServer } from './check-server';
import { Folder } from './folder';

const SOURCES = {
  async tarball(scratch: string, signal: AbortSignal) {
    const args = ['pack', '--pack-destination', scratch];
    const printed = await new Folder(checkout, signal).run('npm', args);
    return join(scratch, printed.trim().split('\n').at(-1) ?? '');
  },
  git: async () => `git+${pathToFileURL(checkout)}`,
};
const names = Object.keys(SOURCES) as (keyof typeof SOURCES)[];

const { only } = new Command('test:install')
  .description('The tarball is of the working tree, and the git URL gives the last commit.')
  .addOption(new Option('--only <source>', 'just this one').choices(names))
  .parse()
  .opts<{ only?: keyof typeof SOURCES }>();

async function step<Result>(title: string, work: () => Promise<Result>): Promise<Result> {
  console.log(`${title} (at ${Math.round(process.uptime())} s)`);
  return work();
}

const signal = stopSignal();
const scratch = await mkdtemp(join(tmpdir(), 'emend-install-'));
try {
  for (const name of only ? [only] : names) {
    // One source runs on the system's Postgres, if there is one, and the other on the copy from npm.
    const hidesPostgres = name === 'git';
    const folder = new Folder(join(scratch, `from ${name}`), signal);
    await step(`${name}: installing`, async () => folder.install(await SOURCES[name](scratch, signal)));
    await step(`${name}: the commands`, () => checkCommands(folder));
    await step(`${name}: the library`, () => checkLibrary(folder));
    await step(`${name}: the server`, () => checkServer(folder, { hidesPostgres }));
  }
  await rm(scratch, { recursive: true });
  console.log(`All passed in ${Math.round(process.uptime())} s.`);
} catch (error) {
  console.error('\n', error, `\nFailed. What was installed is in ${scratch}.`);
  process.exitCode = 1;
}
