import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { type Cost, PROBE } from './run-command';

/** One process, from its start to its end. */
export async function costOf(args: string[]): Promise<Cost> {
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', PROBE, ...args]);
  return {
    ...JSON.parse(stdout.slice(stdout.lastIndexOf('\n{') + 1)).Starting,
    seconds: (performance.now() - start) / 1000,
  };
}

export function medianCost(runs: readonly Cost[]) {
  const median = (key: keyof Cost) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];
  return {
    seconds: Number(median('seconds').toFixed(2)),
    'CPU seconds': Number(median('cpuSeconds').toFixed(2)),
    'peak MB': Math.round(Math.max(...runs.map((run) => run.peakMegabytes))),
  };
}
