import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

export type Memory = Record<'web' | 'worker' | 'Postgres', number>;

/** A process may end at any moment. */
const readOf = (pid: string, file: string) => readFile(`/proc/${pid}/${file}`, 'utf8').catch(() => '');

/**
 * The megabytes that each part of a launched Emend holds, on Linux. They are proportional set sizes, which count a page
 * that processes share once. This process is the launcher and the client, and is left out.
 */
export async function readMemory(dataFolder: string): Promise<Memory> {
  const [server] = (await readFile(join(dataFolder, 'postgres/data/postmaster.pid'), 'utf8')).split('\n');
  const memory = { web: 0, worker: 0, Postgres: 0 };
  async function partOf(pid: string, parent?: string) {
    if (pid === server || parent === server) return 'Postgres';
    if (parent !== `${process.pid}`) return undefined;
    const command = await readOf(pid, 'cmdline');
    return command.includes('next-server') ? 'web' : command.includes('apps/worker') ? 'worker' : undefined;
  }
  for (const pid of (await readdir('/proc')).filter((name) => /^\d+$/.test(name))) {
    const part = await partOf(pid, /\) \S (\d+)/.exec(await readOf(pid, 'stat'))?.[1]);
    if (!part) continue;
    const [, kibibytes = 0] = /^Pss: +(\d+)/m.exec(await readOf(pid, 'smaps_rollup')) ?? [];
    memory[part] += (Number(kibibytes) * 1024) / 1e6;
  }
  const missing = Object.entries(memory).find(([, megabytes]) => megabytes === 0);
  if (missing) throw new Error(`The memory of ${missing[0]} could not be read`);
  return memory;
}
