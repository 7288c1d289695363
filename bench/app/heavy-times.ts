import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from './client';
import { PAGE, pagesDuring, report } from './timings';

const PAGE_EVERY_MS = 50;
const SLOWEST_PAGE_MS = 250;

/** The aims for times are for this many. */
const JUDGED_ROWS = 200_000;

/** Gives a function that times one person's work on a table, while `reader` reads its grid. */
export async function timerFor(admin: Client, reader: { client: Client; userId: string }, tableId: string) {
  const { dataset, rowCount } = await admin.settled(tableId);
  const roles = { curator: true };
  await admin.call('setRoles', { datasetId: dataset.id, holder: { userId: reader.userId }, roles });
  await reader.client.call('readRows', { tableId, ...PAGE });

  return async function time<Result>(
    name: string,
    work: () => Promise<Result>,
    aimMs?: number,
  ): Promise<Result> {
    const start = performance.now();
    const asked = work();
    const taken = asked.then(() => performance.now() - start);
    // A little longer, so that even a quick request meets a page.
    const longer = taken.then(() => sleep(2 * PAGE_EVERY_MS));
    const pages = await pagesDuring(reader.client, tableId, longer, PAGE_EVERY_MS);
    report(name, [await taken], rowCount === JUDGED_ROWS ? aimMs : undefined);
    report(`  the slowest of ${pages.length} pages meanwhile`, [Math.max(...pages)], SLOWEST_PAGE_MS);
    return asked;
  };
}

export type Timer = Awaited<ReturnType<typeof timerFor>>;

/** A third of the seconds that some work took before it was made quick, in milliseconds. */
export const thirdOf = (seconds: number) => Math.round((1000 * seconds) / 3);

const POLL_MS = 100;

/** Asks until there is an answer. */
export async function until<Answer>(ask: () => Promise<Answer | undefined | false>): Promise<Answer> {
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(POLL_MS);
  }
}
