import { setImmediate } from 'node:timers/promises';
import { byteSize } from '@emend/text/words';
import { FileError } from './file-error';
import { LIMITS } from './limits';
import { refuseToRead, watchMemory } from './memory';

/** Small enough to parse in a few milliseconds. A file's settings are worked out from its first piece. */
const PIECE_BYTES = 256 * 1024;
const CHECKED_BYTES = 8 * PIECE_BYTES;

/**
 * The file in pieces that do not depend on how it arrived. An in-memory source never waits for I/O, so other
 * work gets a turn here.
 */
export async function* inPieces(
  bytes: AsyncIterable<Uint8Array>,
  subject?: string,
): AsyncGenerator<Uint8Array, void> {
  let [total, filled] = [0, 0];
  let parts: Uint8Array[] = [];
  // A piece that lies within one chunk is not copied.
  const joined = () => {
    const { buffer, byteOffset, length } = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    return new Uint8Array(buffer, byteOffset, length);
  };
  for await (const chunk of bytes) {
    total += chunk.length;
    refuseLargeFile(total, subject);
    for (let taken = 0; taken < chunk.length; ) {
      const part = chunk.subarray(taken, taken + PIECE_BYTES - filled);
      parts.push(part);
      taken += part.length;
      filled += part.length;
      if (filled < PIECE_BYTES) break;
      yield joined();
      await setImmediate();
      [filled, parts] = [0, []];
    }
  }
  if (filled > 0) yield joined();
}

/** Puts back a piece that was looked at. To close it closes the rest. */
export async function* startingWith(first: Uint8Array, rest?: AsyncGenerator<Uint8Array, void>) {
  try {
    yield first;
    if (rest) yield* rest;
  } finally {
    await rest?.return();
  }
}

/** The same pieces, unless what is made of them is about to use up the memory. */
export async function* withinMemory(pieces: AsyncIterable<Uint8Array>, size?: number) {
  const check = watchMemory();
  let done = 0;
  for await (const piece of pieces) {
    if (done > 0 && done % CHECKED_BYTES === 0) check(done / (size ?? done));
    done += piece.length;
    yield piece;
  }
}

/** For formats whose index is at the end. Given its `size`, the file is never held twice. */
export async function wholeFile(pieces: AsyncIterable<Uint8Array>, size = 0): Promise<Buffer> {
  refuseLargeFile(size);
  refuseToRead(size);
  const start = Buffer.allocUnsafeSlow(size);
  const rest = [];
  let [filled, total] = [0, 0];
  for await (const piece of pieces) {
    total += piece.length;
    if (total <= size) {
      start.set(piece, filled);
      filled = total;
    } else rest.push(piece);
  }
  if (rest.length === 0) return start.subarray(0, filled);
  refuseToRead(2 * total);
  return Buffer.concat([start.subarray(0, filled), ...rest]);
}

/** A caller that knows a file's size need not read it to have it refused. */
export function refuseLargeFile(byteLength: number, subject = 'The file'): void {
  if (byteLength <= LIMITS.bytes) return;
  throw new FileError(
    `${subject} is over the limit of ${byteSize(LIMITS.bytes)}. Split it into smaller files.`,
  );
}
