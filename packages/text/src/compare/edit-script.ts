/** `from` became `to`, which starts at `at` in the result. A swap has two characters on each side. */
export interface Edit {
  readonly at: number;
  readonly from: string;
  readonly to: string;
}

/** Texts that are further apart than this are not worth aligning. */
export const MAX_EDITS = 24;

const distances = new Uint16Array(2 ** 16);
const FAR = 999;

const isSwap = (a: string, b: string, i: number, j: number) =>
  i > 1 &&
  j > 1 &&
  a.charCodeAt(i - 1) === b.charCodeAt(j - 2) &&
  a.charCodeAt(i - 2) === b.charCodeAt(j - 1);

/** Fills only the band of `distances` that `limit` edits can reach (Ukkonen, 1985). False if they are not enough. */
function measure(a: string, b: string, limit: number): boolean {
  const width = b.length + 1;
  for (let j = 0; j < width; j++) distances[j] = j;
  for (let i = 1; i <= a.length; i++) {
    const first = Math.max(1, i - limit);
    const last = Math.min(b.length, i + limit);
    let nearest = first > 1 ? FAR : i;
    distances[i * width + first - 1] = nearest;
    for (let j = first; j <= last; j++) {
      const at = i * width + j;
      const kept = distances[at - width - 1] + (a.charCodeAt(i - 1) === b.charCodeAt(j - 1) ? 0 : 1);
      let distance = Math.min(kept, distances[at - width] + 1, distances[at - 1] + 1);
      if (isSwap(a, b, i, j)) distance = Math.min(distance, distances[at - 2 * width - 2] + 1);
      distances[at] = distance;
      nearest = Math.min(nearest, distance);
    }
    if (last < b.length) distances[i * width + last + 1] = FAR;
    if (nearest > limit) return false;
  }
  return distances[a.length * width + b.length] <= limit;
}

function traceBack(a: string, b: string, offset: number): Edit[] {
  const width = b.length + 1;
  const edits: Edit[] = [];
  for (let i = a.length, j = b.length; i > 0 || j > 0; ) {
    const at = i * width + j;
    const distance = distances[at];
    let taken = 0;
    let written = 1;
    if (i > 0 && j > 0 && distance === distances[at - width - 1] + (a[i - 1] === b[j - 1] ? 0 : 1)) taken = 1;
    else if (isSwap(a, b, i, j) && distance === distances[at - 2 * width - 2] + 1) taken = written = 2;
    else if (i > 0 && distance === distances[at - width] + 1) {
      taken = 1;
      written = 0;
    }
    i -= taken;
    j -= written;
    const from = a.slice(i, i + taken);
    const to = b.slice(j, j + written);
    if (from !== to) edits.push({ at: offset + j, from, to });
  }
  return edits.reverse();
}

/**
 * The fewest insertions, deletions, substitutions and swaps of neighbours that turn `source` into `result`, left to
 * right. Undefined if that takes more than `limit`, or if the texts differ over too long a stretch to compare.
 */
export function editScript(source: string, result: string, limit: number): Edit[] | undefined {
  if (Math.abs(source.length - result.length) > limit) return undefined;
  const shorter = Math.min(source.length, result.length);
  let start = 0;
  let end = 0;
  while (start < shorter && source.charCodeAt(start) === result.charCodeAt(start)) start++;
  while (
    start + end < shorter &&
    source.charCodeAt(source.length - 1 - end) === result.charCodeAt(result.length - 1 - end)
  )
    end++;
  const a = source.slice(start, source.length - end);
  const b = result.slice(start, result.length - end);
  if ((a.length + 1) * (b.length + 1) > distances.length) return undefined;
  return measure(a, b, limit) ? traceBack(a, b, start) : undefined;
}

/** Whether one character was added, dropped or changed, or two neighbours were swapped. */
export const isOneEditApart = (a: string, b: string): boolean => editScript(a, b, 1)?.length === 1;
