// Texts as UTF-8, with no string made. Half a surrogate pair, which UTF-8 cannot hold, takes the three bytes that its
// number would (as in WTF-8), so that two texts are equal just when their bytes are.

/** At most, for each UTF-16 unit. */
export const BYTES_PER_UNIT = 3;

export const viewOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView =>
  new DataView(buffer, byteOffset, byteLength);

/** Gives the place after it. There must be room. */
export function writeUtf8(text: string, bytes: Uint8Array, start: number): number {
  let end = start;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit < 0x80) {
      bytes[end++] = unit;
      continue;
    }
    const point = text.codePointAt(at) as number;
    if (point < 0x800) bytes[end++] = 0xc0 | (point >> 6);
    else {
      if (point < 0x10000) bytes[end++] = 0xe0 | (point >> 12);
      else {
        bytes[end++] = 0xf0 | (point >> 18);
        bytes[end++] = 0x80 | ((point >> 12) & 0x3f);
        at++;
      }
      bytes[end++] = 0x80 | ((point >> 6) & 0x3f);
    }
    bytes[end++] = 0x80 | (point & 0x3f);
  }
  return end;
}

/** The reverse of `writeUtf8`. `toString` alone would replace each half of a pair. */
export function readUtf8(bytes: Buffer): string {
  let [text, from] = ['', 0];
  for (let at = 0; at < bytes.length; at++) {
    if (!isHalfAt(bytes, at)) continue;
    const half = 0xd000 | ((bytes[at + 1] & 0x3f) << 6) | (bytes[at + 2] & 0x3f);
    text += bytes.toString('utf8', from, at) + String.fromCharCode(half);
    from = at + 3;
  }
  return text + bytes.toString('utf8', from);
}

/** A copy in true UTF-8, with U+FFFD, which is as long, for each half of a pair. */
export function withoutHalves(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(bytes);
  for (let at = 0; at < copy.length; at++) if (isHalfAt(copy, at)) copy.set([0xef, 0xbf, 0xbd], at);
  return copy;
}

const isHalfAt = (bytes: Uint8Array, at: number): boolean => bytes[at] === 0xed && bytes[at + 1] >= 0xa0;

// The three below go four bytes at a time. Their last word overlaps the one before, so they touch nothing past the end.

export function hashBytes(view: DataView, start: number, end: number, seed: number): number {
  let hash = mix(seed, end - start);
  if (end - start < 4) {
    let word = 0;
    for (let at = start; at < end; at++) word = (word << 8) | view.getUint8(at);
    return mix(mix(hash, word), 0);
  }
  for (let at = start; at < end - 4; at += 4) hash = mix(hash, view.getInt32(at, true));
  return mix(mix(hash, view.getInt32(end - 4, true)), 0);
}

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function sameBytes(a: DataView, inA: number, b: DataView, inB: number, length: number): boolean {
  if (length < 4) {
    for (let at = 0; at < length; at++) if (a.getUint8(inA + at) !== b.getUint8(inB + at)) return false;
    return true;
  }
  for (let at = 0; at < length - 4; at += 4)
    if (a.getInt32(inA + at, true) !== b.getInt32(inB + at, true)) return false;
  return a.getInt32(inA + length - 4, true) === b.getInt32(inB + length - 4, true);
}

/** For a short run, this is done before `set` or `copy` has started. */
export function copyBytes(from: DataView, start: number, to: DataView, place: number, length: number): void {
  if (length < 4) {
    for (let at = 0; at < length; at++) to.setUint8(place + at, from.getUint8(start + at));
    return;
  }
  for (let at = 0; at < length - 4; at += 4) to.setInt32(place + at, from.getInt32(start + at, true), true);
  to.setInt32(place + length - 4, from.getInt32(start + length - 4, true), true);
}
