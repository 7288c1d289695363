import { bitsInWord } from '../bit-set';
import type { Flag } from '../findings';
import { type Kind, KindTable } from './kinds';
import { BLOCK_TEXTS, type TextBlock } from './text-blocks';

/** A list of findings as plain data, which crosses threads as it is. Each typed array has an entry for each finding. */
export interface ListFields<Item extends Flag> {
  readonly rows: Uint32Array;
  readonly confidences: Float64Array;
  readonly kindCodes: Uint32Array;
  readonly reasonCodes: Uint32Array;
  /** But this is empty for flags. */
  readonly afterCodes: Uint32Array;
  /** Some may belong to no finding. */
  readonly kinds: readonly Kind<Item>[];
  readonly reasons: readonly TextBlock[];
  readonly afters: readonly TextBlock[];
}

export const emptyArrays = (length: number, areProposals: boolean) => ({
  rows: new Uint32Array(length),
  confidences: new Float64Array(length),
  kindCodes: new Uint32Array(length),
  reasonCodes: new Uint32Array(length),
  afterCodes: new Uint32Array(areProposals ? length : 0),
});

/** A row's place among all of them. Rows are distinct, so counting the bits before its own sorts them in one pass. */
function ranking(parts: readonly { rows: Uint32Array }[]): (row: number) => number {
  let last = 0;
  for (const { rows } of parts) for (let at = 0; at < rows.length; at++) last = Math.max(last, rows[at]);
  const bits = new Int32Array((last >>> 5) + 1);
  for (const { rows } of parts) {
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      if (bits[row >>> 5] & (1 << row)) throw new RangeError(`Row ${row} has two findings in one list`);
      bits[row >>> 5] |= 1 << row;
    }
  }
  const before = new Uint32Array(bits.length);
  for (let word = 1; word < bits.length; word++) before[word] = before[word - 1] + bitsInWord(bits[word - 1]);
  return (row) => before[row >>> 5] + bitsInWord(bits[row >>> 5] & ~(-1 << row));
}

/** All their findings, by row. They may come in any order. */
export function joinFields<Item extends Flag>(given: readonly ListFields<Item>[]): ListFields<Item> {
  const parts = given.filter(({ rows }) => rows.length > 0);
  const areProposals = parts.some(({ afterCodes }) => afterCodes.length > 0);
  const length = parts.reduce((sum, { rows }) => sum + rows.length, 0);
  const { rows, confidences, kindCodes, reasonCodes, afterCodes } = emptyArrays(length, areProposals);
  const table = new KindTable<Item>(areProposals);
  const placeOf = ranking(parts);
  let [firstReason, firstAfter] = [0, 0];
  for (const part of parts) {
    const kinds = part.kinds.map((kind) => table.codeOf(kind));
    for (let at = 0; at < part.rows.length; at++) {
      const place = placeOf(part.rows[at]);
      rows[place] = part.rows[at];
      confidences[place] = part.confidences[at];
      kindCodes[place] = kinds[part.kindCodes[at]];
      reasonCodes[place] = firstReason + part.reasonCodes[at];
      if (areProposals) afterCodes[place] = firstAfter + part.afterCodes[at];
    }
    firstReason += part.reasons.length * BLOCK_TEXTS;
    firstAfter += part.afters.length * BLOCK_TEXTS;
  }
  const [reasons, afters] = [parts.flatMap((part) => part.reasons), parts.flatMap((part) => part.afters)];
  return { rows, confidences, kindCodes, reasonCodes, afterCodes, kinds: table.kinds, reasons, afters };
}

export function selectFields<Item extends Flag>(
  all: ListFields<Item>,
  places: Uint32Array,
): ListFields<Item> {
  const areProposals = all.afterCodes.length > 0;
  const some = emptyArrays(places.length, areProposals);
  for (let at = 0; at < places.length; at++) {
    const place = places[at];
    some.rows[at] = all.rows[place];
    some.confidences[at] = all.confidences[place];
    some.kindCodes[at] = all.kindCodes[place];
    some.reasonCodes[at] = all.reasonCodes[place];
    if (areProposals) some.afterCodes[at] = all.afterCodes[place];
  }
  return { ...all, ...some };
}
