import type { Texts } from '../texts';
import { compareValues } from './compare-values';
import { inTurns, takeTurns } from './in-turns';
import { roughOrder } from './rough-order';

/** How many of the ordered codes come before the value. The fewer they are, the fewer are read. */
function countBefore(texts: Texts, codes: Uint32Array, value: string): number {
  const isBefore = (place: number) => compareValues(texts.at(codes[place]), value) < 0;
  let [low, high] = [0, 0];
  while (high < codes.length && isBefore(high)) [low, high] = [high + 1, 2 * high + 1];
  high = Math.min(high, codes.length);
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Takes a stretch from each in turn, so it is quick if they seldom cross. */
async function merge(texts: Texts, a: Uint32Array, b: Uint32Array, giveWay: () => Promise<void>) {
  const merged = new Uint32Array(a.length + b.length);
  let [giving, waiting, length] = [a, b, 0];
  while (waiting.length > 0) {
    const count = countBefore(texts, giving, texts.at(waiting[0]));
    merged.set(giving.subarray(0, count), length);
    merged[length + count] = waiting[0];
    length += count + 1;
    [giving, waiting] = [waiting.subarray(1), giving.subarray(count)];
    await giveWay();
  }
  merged.set(giving, length);
  return merged;
}

/**
 * The codes by `compareValues`. It is a merge sort, which has little to ask of the
 * collator because it starts from a rough order.
 */
export async function orderCodes(texts: Texts, codes: Uint32Array): Promise<Uint32Array> {
  const rough = await roughOrder(texts, codes);
  const runs: Uint32Array[] = [];
  await inTurns(0, rough.length, (start, end) => {
    const run = rough.subarray(start, end);
    const values = [...run].map((code) => ({ code, value: texts.at(code) }));
    run.set(values.sort((a, b) => compareValues(a.value, b.value)).map(({ code }) => code));
    runs.push(run);
  });
  const giveWay = takeTurns();
  async function mergeAll(runs: Uint32Array[]): Promise<Uint32Array> {
    if (runs.length <= 1) return runs[0] ?? new Uint32Array();
    const half = runs.length >> 1;
    return merge(texts, await mergeAll(runs.slice(0, half)), await mergeAll(runs.slice(half)), giveWay);
  }
  return mergeAll(runs);
}
