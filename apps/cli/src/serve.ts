import type { Config } from '@emend/launcher';
import type { Command } from 'commander';
import { Failure } from './failure';

const SERVE_HELP = `
Settings are environment variables. docs/running.md in the package has them all.
  PORT            the web app's port (default: 3000)
  EMEND_HOST      the address to listen on (default: 127.0.0.1)
  EMEND_URL       the address that people open (default: from the host and port)
  EMEND_DATA_DIR  the data folder (default: .emend in the current folder)
  DATABASE_URL    an existing Postgres database (default: one in the data folder)
  REDIS_URL       a Redis for the job queue (default: the queue is in Postgres)

Examples:
  Try Emend on this machine:
    emend serve

  Serve a team, behind a proxy that adds TLS:
    EMEND_URL=https://emend.example.com EMEND_DATA_DIR=/srv/emend emend serve`;

const WORKER_HELP = `
Give it the DATABASE_URL or EMEND_DATA_DIR, and the REDIS_URL, that emend serve
has. EMEND_THREADS sets its threads (default: one per core).

Examples:
  Add a worker on the machine that serves:
    EMEND_DATA_DIR=/srv/emend emend worker

  Add one on another machine:
    DATABASE_URL=postgresql://emend@db.example.com/emend emend worker`;

const MIGRATE_HELP = `
emend serve does this by itself. Where the web app and the workers are started
apart, run it before them, and after each update.

Examples:
  Prepare a new database, or update one:
    DATABASE_URL=postgresql://emend@db.example.com/emend emend migrate`;

type Launcher = typeof import('@emend/launcher');

async function withLauncher(work: (launcher: Launcher, config: Config) => Promise<void>): Promise<void> {
  // Loaded late, so that the other commands do not wait for it.
  const launcher = await import('@emend/launcher');
  try {
    await work(launcher, launcher.readConfig(process.env, process.cwd()));
  } catch (error) {
    throw new Failure(error instanceof launcher.BadSettings ? 'usage' : 'service', (error as Error).message);
  }
}

const launch = (part: 'serve' | 'work') => () =>
  withLauncher((launcher, config) =>
    launcher[part](config, launcher.built, { signal: launcher.stopSignal(), report: console.log }),
  );

const migrate = () => withLauncher(({ updateDatabase }, config) => updateDatabase(config).then(console.log));

export function addServerCommands(program: Command): void {
  program
    .command('serve')
    .description('Run the web app, a worker and their database until stopped.')
    .addHelpText('after', SERVE_HELP)
    .action(launch('serve'));
  program
    .command('worker')
    .description('Run one more worker for an installation, until stopped.')
    .addHelpText('after', WORKER_HELP)
    .action(launch('work'));
  program
    .command('migrate')
    .description('Bring the database at DATABASE_URL up to date.')
    .addHelpText('after', MIGRATE_HELP)
    .action(migrate);
}
