/** Large things are stored in rows of about this size, so that no query holds much in memory. */
export const PART_BYTES = 1024 ** 2;

export async function* inParts(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
  let pending: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += PART_BYTES) {
      const piece = chunk.subarray(start, start + PART_BYTES);
      pending.push(piece);
      length += piece.length;
      if (length < PART_BYTES) continue;
      yield Buffer.concat(pending);
      [pending, length] = [[], 0];
    }
  }
  if (length > 0) yield Buffer.concat(pending);
}

/**
 * What `start` gives for each item, in order. The next is begun before one is handed over, so that Postgres and this
 * process work at once.
 */
export async function* oneAhead<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  start: (item: Item) => PromiseLike<Result>,
): AsyncGenerator<Result> {
  const begun: Promise<Result>[] = [];
  try {
    for await (const item of items) {
      const result = Promise.resolve(start(item));
      // Its failure is thrown in its turn.
      result.catch(() => {});
      if (begun.push(result) > 1) yield await (begun.shift() as Promise<Result>);
    }
    for (const last of begun) yield await last;
  } finally {
    await Promise.allSettled(begun);
  }
}

/** Hands `store` each part of some bytes. */
export async function storeParts(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  store: (part: Uint8Array, index: number) => PromiseLike<unknown>,
): Promise<void> {
  let index = 0;
  for await (const _stored of oneAhead(inParts(chunks), (part) => store(part, index++)));
}
