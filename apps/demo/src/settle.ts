import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from '@emend/core';

const POLL_MS = 25;

/** Waits until the worker has made the tables, programs' answers and tasks that the story has asked for. */
export async function settle({ db }: Services): Promise<void> {
  for (;;) {
    // A table's own learning follows every change, and no job waits for it.
    const runs = await db.run.findMany({
      where: { kind: { in: ['import', 'agent', 'route'] }, state: { in: ['queued', 'running', 'failed'] } },
    });
    const failed = runs.find(({ state }) => state === 'failed');
    if (failed) throw new Error(`The demo’s ${failed.kind} run failed: ${failed.error}`);
    if (runs.length === 0) return;
    await sleep(POLL_MS);
  }
}
