import { setTimeout } from 'node:timers/promises';

/** Only ends a hang, so it must hold on a slow, busy machine. */
export const PATIENCE_MS = 90_000;

/** The first answer of `look` that is truthy. */
export async function until<Found>(
  what: string,
  look: () => Promise<Found | false | null | undefined>,
  everyMs = 20,
  patienceMs = PATIENCE_MS,
): Promise<Found> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await setTimeout(everyMs);
  }
}
