import { sharedWords } from './shared-memory';
import { type Spans, TextIndex } from './text-index';
import { BYTES_PER_UNIT, readUtf8, sameBytes, viewOf, withoutHalves, writeUtf8 } from './utf8';

/** Their starts are 32-bit words. */
export const MAX_TEXT_BYTES = 2 ** 32 - 1;
/** Node 20's `toString` takes its bounds for signed words. */
const MAX_BOUND = 2 ** 31 - 1;

export function refuseTooMuchText(bytes: number): void {
  if (bytes > MAX_TEXT_BYTES)
    throw new RangeError('The distinct values of a column are over the limit of 4 GB');
}

let sought = viewOf(new Uint8Array());
let soughtBytes = new Uint8Array();

/** Texts as UTF-8, end to end and outside the heap. They never change, so any number of columns and threads share them. */
export class TextBytes implements Spans {
  readonly length: number;
  readonly bytes: Buffer;
  /** On `bytes`. */
  readonly view: DataView;
  private isIndexed = false;

  /**
   * Text `i` lies from `starts[i]` to `starts[i + 1]`. Unless `isWellFormed`, some have half a surrogate pair.
   */
  constructor(
    bytes: Uint8Array,
    readonly starts: Uint32Array,
    readonly isWellFormed = true,
    private lookup?: TextIndex,
  ) {
    this.length = starts.length - 1;
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.view = viewOf(bytes);
  }

  static of(texts: readonly string[]): TextBytes {
    const starts = new Uint32Array(texts.length + 1);
    let size = 0;
    for (const text of texts) size += text.length;
    refuseTooMuchText(size);
    // Memory that is never written to costs nothing.
    const bytes = new Uint8Array(Math.min(BYTES_PER_UNIT * size, MAX_TEXT_BYTES));
    let [end, isWellFormed] = [0, true];
    for (let at = 0; at < texts.length; at++) {
      end = writeUtf8(texts[at], bytes, end);
      starts[at + 1] = end;
      if (end - starts[at] !== texts[at].length) isWellFormed &&= texts[at].isWellFormed();
    }
    refuseTooMuchText(end);
    return new TextBytes(bytes.subarray(0, end), starts, isWellFormed);
  }

  /** A string of its own, flat, and of one byte a character where it can be. */
  at(place: number): string {
    const start = this.starts[place];
    const end = this.starts[place + 1];
    if (!this.isWellFormed) return readUtf8(this.bytes.subarray(start, end));
    // With no encoding named, none is looked up.
    return end > MAX_BOUND
      ? this.bytes.subarray(start, end).toString()
      : this.bytes.toString(undefined, start, end);
  }

  /** In true UTF-8, for the way out of the process: half a surrogate pair becomes U+FFFD. */
  wellFormed(): TextBytes {
    return this.isWellFormed ? this : new TextBytes(withoutHalves(this.bytes), this.starts);
  }

  /** It is filled by the first search that needs it, on whichever thread, and until then takes no memory. */
  get index(): TextIndex {
    this.lookup ??= TextIndex.empty(this.length, (length) => new Int32Array(sharedWords(length).buffer));
    return this.lookup;
  }

  /** The place of the text that has these bytes, or −1. By the index. */
  find(view: DataView, start: number, end: number): number {
    const { index } = this;
    if (!this.isIndexed) index.fill(this, this.length);
    this.isIndexed = true;
    return Math.max(-1, index.find(this, index.hash(view, start, end), view, start, end - start));
  }

  /** Or −1. Unless it is one of many searches, no index is made for it. */
  placeOf(text: string, isOneOfMany: boolean): number {
    if (soughtBytes.length < BYTES_PER_UNIT * text.length) {
      soughtBytes = new Uint8Array(2 * BYTES_PER_UNIT * text.length);
      sought = viewOf(soughtBytes);
    }
    const length = writeUtf8(text, soughtBytes, 0);
    if (isOneOfMany || this.lookup?.count === this.length) return this.find(sought, 0, length);
    const { view, starts } = this;
    for (let place = 0; place < this.length; place++)
      if (starts[place + 1] - starts[place] === length && sameBytes(view, starts[place], sought, 0, length))
        return place;
    return -1;
  }
}
