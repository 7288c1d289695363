import { sharedCopy, sharedWords } from '@emend/table/shared-memory';

/** Many lists of whole numbers in two blocks of shared memory. List `i` is from `starts[i]` to `starts[i + 1]`. */
export interface Lists {
  readonly starts: Uint32Array;
  readonly items: Uint32Array;
}

export const listAt = ({ starts, items }: Lists, index: number): Uint32Array =>
  items.subarray(starts[index], starts[index + 1]);

/** Each list holds what `fill` adds to it. */
export function buildLists(count: number, fill: (index: number, add: (item: number) => void) => void): Lists {
  const starts = sharedWords(count + 1);
  let items = new Uint32Array(1024);
  let length = 0;
  const add = (item: number) => {
    if (length === items.length) {
      const grown = new Uint32Array(length * 2);
      grown.set(items);
      items = grown;
    }
    items[length++] = item;
  };
  for (let index = 0; index < count; index++) {
    fill(index, add);
    starts[index + 1] = length;
  }
  return { starts, items: sharedCopy(items.subarray(0, length)) };
}

/** For each item below `itemCount`, the lists that hold it, in order. */
export function invert(lists: Lists, itemCount: number): Lists {
  const starts = sharedWords(itemCount + 1);
  for (let at = 0; at < lists.items.length; at++) starts[lists.items[at] + 1]++;
  for (let item = 0; item < itemCount; item++) starts[item + 1] += starts[item];
  const next = starts.slice();
  const items = sharedWords(lists.items.length);
  for (let index = 0; index + 1 < lists.starts.length; index++) {
    for (let at = lists.starts[index]; at < lists.starts[index + 1]; at++) {
      items[next[lists.items[at]]++] = index;
    }
  }
  return { starts, items };
}
