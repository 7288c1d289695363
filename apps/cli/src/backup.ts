import type { Command } from 'commander';
import { Failure } from './failure';
import { openBlob } from './open-blob';
import { counted, printable } from './printable';
import { failToAccess } from './system-error';

const WHICH_DATABASE = `
The database is the one that emend serve would use: the one at DATABASE_URL, or
else the one in EMEND_DATA_DIR, which is .emend in the current folder by
default. Emend may be running or stopped.`;

/** Loaded late, so that the other commands do not wait for it. */
const library = () => import('@emend/database/backup');

const sizeOf = (tables: readonly { rowCount: number }[]) =>
  counted(
    tables.reduce((sum, { rowCount }) => sum + rowCount, 0),
    'database row',
  );

/** Ctrl+C lets `work` clear up, as it may have started a server. */
async function carryOut(work: (signal: AbortSignal) => Promise<string[]>): Promise<void> {
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const lines = await work(interruption.signal).catch((error) => {
    if (interruption.signal.aborted) throw new Failure('interrupted', 'Stopped.');
    // A host name with several addresses fails once for each.
    const { message, syscall } = error instanceof AggregateError ? error.errors[0] : error;
    const isNetwork = syscall === 'connect' || syscall === 'getaddrinfo';
    throw new Failure('file', isNetwork ? `Cannot connect to Postgres: ${message}.` : message);
  });
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

const backup = (path: string) =>
  carryOut(async (signal) => {
    const { backUp, withInstallation } = await library();
    return withInstallation(process.env, { creates: false }, async (url, place) => {
      const { tables } = await backUp(url, path, { signal }).catch((error) => {
        if (error.path?.startsWith(path) || error.code === 'ENOSPC') failToAccess('write', path, error);
        throw error;
      });
      return [`Backed up ${place} to ${path}: ${sizeOf(tables)}.`];
    });
  });

const restore = (path: string) =>
  carryOut(async (signal) => {
    const backups = await library();
    const opened = await backups.openBackup(await openBlob(path));
    const { takenAt, tables } = opened.manifest;
    return backups.withInstallation(process.env, { creates: true }, async (url, place) => {
      const applied = await backups.restore(url, opened, signal);
      return [
        `Restored the backup of ${takenAt} into ${place}: ${sizeOf(tables)}.`,
        ...(applied.length > 0
          ? [`Brought it up to date with ${counted(applied.length, 'migration')}.`]
          : []),
      ];
    });
  });

const recover = (email: string) =>
  carryOut(async () => {
    const [{ withInstallation }, { recoverAccount }] = await Promise.all([
      library(),
      import('@emend/database'),
    ]);
    const token = await withInstallation(process.env, { creates: false }, (url) =>
      recoverAccount(url, email),
    );
    return [
      `${email} is signed out everywhere, and has no second factor.`,
      'To set their password, open this path on Emend within an hour, with passwords on:',
      `/password/${token}`,
    ];
  });

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('Write all of an installation’s data, as it is at one moment, to a file.')
    .argument('<file>', 'the ZIP to write, which must not exist yet')
    .addHelpText(
      'after',
      `${WHICH_DATABASE}\n\nExamples:\n  Back up a data folder:\n    EMEND_DATA_DIR=/srv/emend emend backup emend.zip`,
    )
    .action(backup);
  program
    .command('restore')
    .description('Put a backup into an installation that has no accounts yet.')
    .argument('<file>', 'a ZIP from emend backup, of this version or an older one')
    .addHelpText(
      'after',
      `${WHICH_DATABASE}\n\nExamples:\n  Restore into a new data folder:\n    EMEND_DATA_DIR=/srv/restored emend restore emend.zip`,
    )
    .action(restore);
  program
    .command('recover')
    .description('Let someone back in who has lost their password or second factor.')
    .argument('<email>', 'the address of their account')
    .addHelpText(
      'after',
      `${WHICH_DATABASE}\n\nExamples:\n  Let the only admin back in:\n    EMEND_DATA_DIR=/srv/emend emend recover admin@example.com`,
    )
    .action(recover);
}
