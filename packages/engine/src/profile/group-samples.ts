import type { SortedRows } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';

/** By code: a column's rows, and a bit for each blank. */
export interface Counted {
  readonly counts: Uint32Array;
  readonly blanks: Uint32Array;
}

/** `count` of the rows that have `code`: the first, and then one in every `step`. */
export interface Quota {
  readonly code: number;
  readonly count: number;
  readonly step: number;
}

/** A group for each quota, in one pass that ends when all are filled. Their codes ascend. */
export function takeRows(codes: Uint32Array, quotas: readonly Quota[]): SortedRows {
  const groupOf = new Uint32Array((quotas.at(-1)?.code ?? 0) + 1);
  const starts = new Uint32Array(quotas.length);
  let left = 0;
  quotas.forEach(({ code, count }, group) => {
    groupOf[code] = group + 1;
    starts[group] = left;
    left += count;
  });
  const rows = new Uint32Array(left);
  const counts = new Uint32Array(quotas.length);
  const toSkip = new Uint32Array(quotas.length);
  for (let row = 0; row < codes.length && left > 0; row++) {
    const code = codes[row];
    if (code >= groupOf.length || groupOf[code] === 0) continue;
    const group = groupOf[code] - 1;
    if (toSkip[group]-- > 0) continue;
    toSkip[group] = quotas[group].step - 1;
    rows[starts[group] + counts[group]++] = row;
    if (counts[group] === quotas[group].count) groupOf[code] = 0;
    left--;
  }
  return { rows, starts, counts };
}

/** A group is thinned to no fewer rows than this. Smaller ones are taken whole or not at all. */
const LEAST_OF_A_GROUP = 16;

/**
 * The groups of two or more rows that share a value other than a blank. If they have more than `limit` rows, about
 * that many, each as likely as any other to be among them.
 */
export function evenSample(codes: Uint32Array, { counts, blanks }: Counted, limit: number): SortedRows {
  const isGroup = (code: number) => counts[code] > 1 && !hasBit(blanks, code);
  let total = 0;
  for (let code = 0; code < counts.length; code++) if (isGroup(code)) total += counts[code];
  const share = Math.min(1, limit / total);
  const quotas: Quota[] = [];
  let owed = 0;
  for (let code = 0; code < counts.length; code++) {
    if (!isGroup(code)) continue;
    const size = counts[code];
    owed += share * size;
    const count = Math.min(size, Math.max(LEAST_OF_A_GROUP, Math.floor(share * size)));
    if (owed < count) continue;
    owed -= count;
    quotas.push({ code, count, step: Math.floor(size / count) });
  }
  return takeRows(codes, quotas);
}
