import { type Column, type FindingList, type Proposal, textsOf } from '@emend/table';
import { inTurns } from '@emend/table/explore';

/** For each proposal, its change, known by the place of the first that has the same value before and after. */
async function findChanges(proposals: FindingList<Proposal>, column: Column): Promise<Uint32Array> {
  const { rows, afterCodes } = proposals.fields;
  const changes = new Uint32Array(rows.length);
  // By the value before. Most have one change, so few texts are read.
  const latest = new Int32Array(textsOf(column).length).fill(-1);
  const firsts = new Map<number, Map<string, number>>();
  await inTurns(0, rows.length, (start, end) => {
    for (let place = start; place < end; place++) {
      const code = column.codes[rows[place]];
      const last = latest[code];
      latest[code] = place;
      if (last < 0) changes[place] = place;
      else if (afterCodes[last] === afterCodes[place]) changes[place] = changes[last];
      else {
        const byAfter = firsts.get(code) ?? new Map([[proposals.afterAt(last), changes[last]]]);
        const after = proposals.afterAt(place);
        changes[place] = byAfter.get(after) ?? place;
        firsts.set(code, byAfter.set(after, changes[place]));
      }
    }
  });
  return changes;
}

/** Quickselect: afterwards the items before `nth` are those that would be if all were sorted. No two may tie. */
async function divideAt(items: Uint32Array, nth: number, compare: (a: number, b: number) => number) {
  const swap = (a: number, b: number) => {
    const item = items[a];
    items[a] = items[b];
    items[b] = item;
  };
  for (let [low, high] = [0, items.length]; low < nth && nth < high; ) {
    swap(low + Math.floor(Math.random() * (high - low)), high - 1);
    const pivot = items[high - 1];
    let middle = low;
    await inTurns(low, high - 1, (start, end) => {
      for (let at = start; at < end; at++) if (compare(items[at], pivot) < 0) swap(at, middle++);
    });
    swap(middle, high - 1);
    if (middle < nth) low = middle + 1;
    else high = middle;
  }
}

/**
 * The places of the proposals from `start` up to `end` in an order that shows each distinct change once before any is
 * shown twice, so that a page says as much as it can. Only the page itself is sorted.
 */
export async function pageOfPattern(
  proposals: FindingList<Proposal>,
  column: Column,
  order: 'typical' | 'oddest',
  start: number,
  end: number,
): Promise<number[]> {
  const { confidences, length } = proposals;
  const changes = await findChanges(proposals, column);
  const [counts, repeats, places] = [
    new Uint32Array(length),
    new Uint32Array(length),
    new Uint32Array(length),
  ];
  await inTurns(0, length, (from, to) => {
    for (let place = from; place < to; place++) {
      repeats[place] = counts[changes[place]]++;
      places[place] = place;
    }
  });
  const compare = (a: number, b: number) => {
    const commoner = counts[changes[b]] - counts[changes[a]];
    const surer = confidences[b] - confidences[a];
    return (
      repeats[a] - repeats[b] || (order === 'typical' ? commoner || surer : -surer || -commoner) || a - b
    );
  };
  await divideAt(places, end, compare);
  await divideAt(places.subarray(0, end), start, compare);
  return [...places.subarray(start, end)].sort(compare);
}
