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

/** Up to this, an array grows by being copied. */
const MAX_COPIED_BYTES = 2 ** 18;
/** Room is reserved for this many times the size. Until it is used, it takes only addresses. */
const RESERVE = 2 ** 12;
/** The longest array that Node 20 allows. */
const MAX_BYTES = 2 ** 32;

type Numbers = Uint8Array | Uint32Array | Int32Array;

/**
 * `array`, which must start its buffer, with zeroes after it up to at least `length`. A large one moves to shared memory
 * and from then on grows where it is, so it is never held twice. One that `staysHere` is always copied.
 */
export function grown<Array extends Numbers>(array: Array, length: number, staysHere = false): Array {
  if (length <= array.length) return array;
  const { buffer, BYTES_PER_ELEMENT } = array;
  const size = Math.min(MAX_BYTES, Math.max(length, 2 * array.length) * BYTES_PER_ELEMENT);
  // A view of a stated length is as quick as any. One that follows its buffer's length is not.
  const on = (memory: ArrayBufferLike): Array =>
    Reflect.construct(array.constructor, [memory, 0, size / BYTES_PER_ELEMENT]);
  if (buffer instanceof SharedArrayBuffer && size <= buffer.maxByteLength) {
    if (size > buffer.byteLength) buffer.grow(size);
    return on(buffer);
  }
  const copy = on(
    staysHere || size <= MAX_COPIED_BYTES
      ? new ArrayBuffer(size)
      : new SharedArrayBuffer(size, { maxByteLength: Math.min(MAX_BYTES, RESERVE * size) }),
  );
  copy.set(array);
  return copy;
}

/** The start of an array that has `grown`, with no memory wasted after it. */
export const trimmed = <Array extends Numbers>(array: Array, length: number): Array =>
  (array.buffer instanceof SharedArrayBuffer ? array.subarray(0, length) : array.slice(0, length)) as Array;
