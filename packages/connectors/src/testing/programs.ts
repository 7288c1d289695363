import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

type Program = 'mariadbd' | 'mariadb-install-db' | 'pgbouncer' | 'weed';

/** Debian keeps servers in /usr/sbin, which is only on root's PATH. */
const FOLDERS = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];

const pathOf = (program: Program) => FOLDERS.map((folder) => join(folder, program)).find(existsSync);

export function pathTo(program: Program): string {
  const path = pathOf(program);
  if (!path) throw new Error(`${program} is not on the PATH.`);
  return path;
}

/** Whether to run the tests that need a program. `.ci/run` has them all run, and fail if it is missing. */
export const has = (program: Program) => Boolean(process.env.EMEND_TEST_SERVERS || pathOf(program));

export async function scratchFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'emend-server-'));
  // A server that will not run as root must still get in.
  await chmod(folder, 0o755);
  return folder;
}

/** Starts a server and waits until `probe` succeeds. Gives what stops it and removes its folder. */
export async function serve(path: string, args: string[], folder: string, probe: () => Promise<unknown>) {
  const child = spawn(path, args, { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.on('data', (chunk) => {
    log = `${log}${chunk}`.slice(-4_000);
  });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const stop = async () => {
    process.off('exit', kill);
    kill();
    await exited;
    await rm(folder, { recursive: true, force: true });
  };
  for (const deadline = Date.now() + 240_000; ; await setTimeout(200)) {
    const failure = await probe().then(
      () => undefined,
      (error) => error,
    );
    if (!failure) return stop;
    if (child.exitCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${path} did not start: ${failure}\n${log}`);
  }
}
