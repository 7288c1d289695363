/** Zeroed words that pass between threads without a copy. One task writes them; afterwards all only read. */
export const sharedWords = (length: number): Uint32Array =>
  new Uint32Array(new SharedArrayBuffer(length * Uint32Array.BYTES_PER_ELEMENT));

export function sharedCopy(words: ArrayLike<number>): Uint32Array {
  const copy = sharedWords(words.length);
  copy.set(words);
  return copy;
}

export const sharedFloats = (length: number): Float32Array => new Float32Array(sharedWords(length).buffer);

export const sharedBytes = (length: number): Uint8Array => new Uint8Array(new SharedArrayBuffer(length));
