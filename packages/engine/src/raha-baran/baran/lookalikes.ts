import { overlap } from '@emend/text';

const MAX_LENGTH_GAP = 3;
const MIN_SIMILARITY = 0.5;
const LOOKALIKES = 2;

const fold = (value: string) => value.trim().toLowerCase();

/** The low byte of each character, with room to read a whole word at the last. */
function bytesOf(text: string): DataView {
  const { buffer, byteOffset, length } = Buffer.from(`${text}\0\0\0`, 'latin1');
  return new DataView(buffer, byteOffset, length);
}

/** The top bit of each byte that is not 0. */
const unequal = (word: number) => (((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080;

/** No fewer than the characters that `overlap` would match, counted four at a time. */
function mostMatches(shorter: DataView, length: number, longer: DataView, gap: number): number {
  let matches = length;
  for (let at = 0; at < length; at += 4) {
    const word = shorter.getInt32(at, true);
    let misses = unequal(word ^ longer.getInt32(at, true)) & unequal(word ^ longer.getInt32(at + gap, true));
    if (length - at < 4) misses &= (1 << (8 * (length - at))) - 1;
    matches -= Math.imul(misses >>> 7, 0x01010101) >>> 24;
  }
  return matches;
}

/** Finds which of `values` are spelt most like a text, other than itself: the best first, and of equals the earlier. */
export function lookalikesAmong(values: readonly string[]) {
  const folded = values.map(fold);
  const lengths = Int32Array.from(folded, ({ length }) => length);
  const bytes = folded.map(bytesOf);
  return (text: string): { index: number; score: number }[] => {
    const own = fold(text);
    const [ownBytes, { length }] = [bytesOf(own), own];
    const found: { index: number; score: number }[] = [];
    let toBeat = 0;
    for (let index = 0; index < lengths.length; index++) {
      const gap = lengths[index] - length;
      if (Math.abs(gap) > MAX_LENGTH_GAP) continue;
      const most =
        gap < 0
          ? mostMatches(bytes[index], lengths[index], ownBytes, -gap) / length
          : mostMatches(ownBytes, length, bytes[index], gap) / Math.max(1, lengths[index]);
      if (most < MIN_SIMILARITY || most <= toBeat) continue;
      const score = overlap(own, folded[index]);
      if (score < MIN_SIMILARITY || score <= toBeat || values[index] === text) continue;
      found.push({ index, score });
      found.sort((a, b) => b.score - a.score).splice(LOOKALIKES);
      if (found.length === LOOKALIKES) toBeat = found[LOOKALIKES - 1].score;
    }
    return found;
  };
}
