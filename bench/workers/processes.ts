import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import getPort from 'get-port';

const WORKER = fileURLToPath(new URL('../../apps/worker', import.meta.url));
const HOST = '127.0.0.1';

/** `check` throws once it has ended by itself, so that nothing waits for it for ever. */
function start(command: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(command, args, {
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const lines: string[] = [];
  createInterface({ input: child.stdout }).on('line', (line) => lines.push(line));
  let ending: string | undefined;
  const closed = once(child, 'close').then(
    () => (ending = lines.slice(-5).join('\n')),
    (error) => (ending = error.message),
  );
  return {
    lines,
    /** Its most resident memory so far. Only Linux tells. */
    async peakMegabytes() {
      const status = await readFile(`/proc/${child.pid}/status`, 'utf8').catch(() => '');
      return Math.round((Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024) / 1e6);
    },
    check() {
      if (ending !== undefined) throw new Error(`${[command, ...args].join(' ')} ended.\n${ending}`);
    },
    async stop() {
      child.kill();
      await closed;
    },
  };
}

export type Started = ReturnType<typeof start>;

export async function startRedis() {
  const port = await getPort({ host: HOST });
  const server = start('redis-server', ['--bind', HOST, '--port', `${port}`, '--save', '']);
  return { ...server, url: `redis://${HOST}:${port}` };
}

export function buildWorker(): void {
  const { status } = spawnSync('npm run --silent build', { cwd: WORKER, shell: true, stdio: 'inherit' });
  if (status !== 0) throw new Error('The worker could not be built.');
}

/** It is told of the two servers, and of nothing else that it could share. */
export const startWorkerProcess = (databaseUrl: string, redisUrl?: string, threads = 1): Started =>
  start(process.execPath, [`${WORKER}/dist/main.js`], {
    DATABASE_URL: databaseUrl,
    REDIS_URL: redisUrl,
    EMEND_THREADS: `${threads}`,
    EMEND_LOG_LEVEL: 'info',
  });
