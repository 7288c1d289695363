import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chown, mkdir, open, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { type Binaries, findBinaries, systemFolders } from './binaries';
import { withConnection } from './connect';
import { serverAccount } from './server-account';
import { isClosed, watchPort } from './watch-port';

const HOST = '127.0.0.1';
const WAIT_SECONDS = '300';

export interface LocalPostgres {
  url: string;
  /** The system had no Postgres that would do, so the one from npm runs. */
  isEmbedded: boolean;
  stop(): Promise<void>;
  /** Stops it so that the next start has to recover from the log. */
  crash(): Promise<void>;
}

export interface LocalPostgresOptions {
  /** Where to look for binaries before falling back on the embedded ones. */
  binaryFolders?: string[];
  /** False trades safety in a power cut for speed, for data that is thrown away. */
  durable?: boolean;
  /** A free one, unless given. */
  port?: number;
  /** Called if the server ends before it is stopped. */
  onDeath?(error: Error): void;
}

/**
 * Runs a Postgres server on loopback, with its `data`, `password` and `log` in `folder`.
 * Creates them on first use, and takes over a server that is already running there.
 */
export async function startLocalPostgres(
  folder: string,
  { binaryFolders = systemFolders(), durable = true, port: wanted, onDeath }: LocalPostgresOptions = {},
): Promise<LocalPostgres> {
  const binaries = await binariesFor(folder, binaryFolders);
  try {
    if (existsSync(join(folder, 'data'))) await checkOwner(folder);
    else await initialise(folder, binaries, durable);
    if (!(await runningUrl(folder))) await start(folder, binaries, durable, wanted);
    const { port, url } = await readServer(folder);
    const unwatch = watchPort(HOST, port, () => {
      onDeath?.(new Error(`Postgres stopped unexpectedly. Its log is ${join(folder, 'log')}.`));
    });
    const stop = async (mode: 'fast' | 'immediate') => {
      unwatch();
      try {
        if (!(await isClosed(HOST, port))) await control(folder, binaries, ['stop', `--mode=${mode}`]);
      } finally {
        await binaries.release?.();
      }
    };
    return {
      url,
      isEmbedded: binaries.isEmbedded === true,
      stop: () => stop('fast'),
      crash: () => stop('immediate'),
    };
  } catch (error) {
    await binaries.release?.();
    throw error;
  }
}

/** Postgres would only say that permission is denied, of a path that nobody knows. */
async function checkOwner(folder: string) {
  const server = serverAccount?.uid ?? process.getuid?.();
  const { uid } = await stat(join(folder, 'data'));
  if (server === undefined || uid === server) return;
  throw new Error(
    `The database in ${folder} belongs to user ${uid}, and Postgres would run as user ${server}. ` +
      `Run Emend as the account that made it, or hand it over with chown -R ${server}.`,
  );
}

async function binariesFor(folder: string, binaryFolders: string[]): Promise<Binaries> {
  const versionFile = join(folder, 'data', 'PG_VERSION');
  const major = existsSync(versionFile) ? Number(await readFile(versionFile, 'utf8')) : undefined;
  const binaries = await findBinaries(binaryFolders, major);
  if (binaries) return binaries;
  throw new Error(
    major
      ? `The database in ${folder} was made by Postgres ${major}, and no other version can open it. ` +
          `Install Postgres ${major}, or name its bin folder in EMEND_POSTGRES_PATH.`
      : 'No Postgres that runs on this machine was found. Install Postgres 14 or later, or set DATABASE_URL.',
  );
}

async function initialise(folder: string, binaries: Binaries, durable: boolean) {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(join(folder, 'password'), randomBytes(24).toString('hex'), { mode: 0o600 });
  await writeFile(join(folder, 'log'), '', { mode: 0o600 });
  if (serverAccount) {
    for (const name of ['.', 'password', 'log']) {
      await chown(join(folder, name), serverAccount.uid, serverAccount.gid);
    }
  }
  // Renamed when complete, so that an interrupted first start leaves nothing to mistake for a database.
  await rm(join(folder, 'unfinished'), { recursive: true, force: true });
  await run(folder, binaries, 'initdb', [
    `--pgdata=${asSeenByServer('unfinished')}`,
    `--pwfile=${asSeenByServer('password')}`,
    '--username=emend',
    '--auth=scram-sha-256',
    '--encoding=UTF8',
    '--locale=C',
    ...unicodeCaseFlags(binaries.major),
    ...(durable ? [] : ['--no-sync']),
  ]);
  await rename(join(folder, 'unfinished'), join(folder, 'data'));
}

/** The C locale sorts alike on every machine, but on its own changes the case of ASCII letters only. */
function unicodeCaseFlags(major: number): string[] {
  if (major >= 17) return ['--locale-provider=builtin', '--builtin-locale=C.UTF-8'];
  return [`--lc-ctype=${process.platform === 'linux' ? 'C.UTF-8' : 'en_US.UTF-8'}`];
}

async function start(folder: string, binaries: Binaries, durable: boolean, wanted?: number) {
  const port = wanted ?? (await getPort({ host: HOST }));
  const settings = `-h ${HOST} -p ${port} -c unix_socket_directories= -c max_connections=200 -c fsync=${durable}`;
  await control(folder, binaries, ['start', '--log', asSeenByServer('log'), '--options', settings]);
}

async function readServer(folder: string) {
  const [, , , port] = (await readFile(join(folder, 'data', 'postmaster.pid'), 'utf8')).split(/\r?\n/);
  const password = await readFile(join(folder, 'password'), 'utf8');
  return { port: Number(port), url: `postgresql://emend:${password}@${HOST}:${port}/postgres` };
}

/**
 * The address of the server that is running in `folder`, if one is. Connects rather than trusting the process id,
 * which another program may have after a reboot.
 */
export async function runningUrl(folder: string): Promise<string | undefined> {
  try {
    const { url } = await readServer(folder);
    return await withConnection(url, async () => url);
  } catch {
    return undefined;
  }
}

/** The server that another process runs in `folder`, if any. `onEnd` is called if it ends before `unwatch` is. */
export async function findRunningPostgres(folder: string, onEnd: () => void) {
  const url = await runningUrl(folder);
  return url ? { url, unwatch: watchPort(HOST, Number(new URL(url).port), onEnd) } : undefined;
}

function control(folder: string, binaries: Binaries, args: string[]) {
  return run(folder, binaries, 'pg_ctl', [...args, '-D', asSeenByServer('data'), '-t', WAIT_SECONDS]);
}

/**
 * pg_ctl hands paths to a shell, so they never include the folder's own name. `nobody` gets the folder as
 * an open descriptor, which works even when a parent, such as root's home, is closed to it.
 */
function asSeenByServer(name: string): string {
  return serverAccount ? `/proc/self/fd/3/${name}` : name;
}

async function run(folder: string, binaries: Binaries, program: string, args: string[]) {
  const log = await open(join(folder, 'log'), 'a', 0o600);
  const logStart = (await log.stat()).size;
  const descriptor = serverAccount && (await open(folder));
  try {
    const child = spawn(join(binaries.folder, program), args, {
      ...serverAccount,
      cwd: serverAccount ? '/' : folder,
      env: { LC_ALL: 'C' },
      stdio: ['ignore', log.fd, log.fd, descriptor?.fd ?? 'ignore'],
      // Out of reach of Ctrl+C: the database must outlive the programs that use it.
      detached: true,
    });
    const [code] = await once(child, 'exit');
    if (code === 0) return;
    const output = (await readFile(join(folder, 'log'))).subarray(logStart).toString().trim();
    throw new Error(`Postgres's ${program} failed in ${folder}:\n${output}`);
  } finally {
    await log.close();
    await descriptor?.close();
  }
}
