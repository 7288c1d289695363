/** A request waits for a turn at each of its queries, so turns are short. */
const TURN_MS = 3;
const STEP = 1024;

/** Gives a function for long work to await often. Once the work has had its turn, that lets all else have one. */
export function takeTurns(): () => Promise<void> {
  let started = performance.now();
  return async () => {
    if (performance.now() - started < TURN_MS) return;
    await new Promise((resolve) => setImmediate(resolve));
    started = performance.now();
  };
}

/** Works through `from` up to `to` in steps, without holding up the event loop. */
export async function inTurns(from: number, to: number, work: (start: number, end: number) => void) {
  const giveWay = takeTurns();
  for (let start = from; start < to; start += STEP) {
    work(start, Math.min(to, start + STEP));
    await giveWay();
  }
}
