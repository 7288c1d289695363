import type { Client } from './client';

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const percentile = (sorted: readonly number[], share: number) => sorted[Math.ceil(share * sorted.length) - 1];

/** One line of the report. With a limit, it says whether the 95th percentile keeps to it. */
export function report(name: string, times: readonly number[], limitMs?: number): void {
  const sorted = times.toSorted((a, b) => a - b);
  const figures = [0.5, 0.95, 1].map((share) => `${Math.round(percentile(sorted, share))}`.padStart(7));
  const verdict =
    limitMs === undefined ? '' : `  ${percentile(sorted, 0.95) <= limitMs ? 'Holds' : 'MISSED'}: ${limitMs}`;
  console.log(`${name.padEnd(44)}${`${times.length}`.padStart(6)}${figures.join('')}${verdict}`);
}

export const heading = (title: string) =>
  console.log(`\n${title.padEnd(44)} calls median    p95    max (ms)`);

export const PAGE = { offset: 0, limit: 100 };

/** Reads a page every so often, for as long as `work` takes. */
export async function pagesDuring(
  client: Client,
  tableId: string,
  work: Promise<unknown>,
  everyMs = 250,
): Promise<number[]> {
  const times: Promise<number>[] = [];
  const timer = setInterval(
    () => times.push(timed(() => client.call('readRows', { tableId, ...PAGE }))),
    everyMs,
  );
  await work.finally(() => clearInterval(timer));
  return Promise.all(times);
}
