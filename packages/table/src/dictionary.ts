import { grown, trimmed } from './shared-memory';
import { MAX_TEXT_BYTES, refuseTooMuchText, TextBytes } from './text-bytes';
import { type Spans, TextIndex } from './text-index';
import { copyBytes, viewOf } from './utf8';

/** How many texts are looked up together. */
export const BATCH = 256;
const NEARLY_ALL = 0.8;
const MAX_LEAP = 8;
const hashes = new Int32Array(BATCH);

/** Numbers distinct texts in order of appearance, by their bytes. */
export class Dictionary implements Spans {
  length = 0;
  /** How many more texts are thought to be coming. It changes nothing but the speed. */
  textsToCome = 0;
  private textsSeen = 0;
  private bytes = new Uint8Array();
  view = viewOf(this.bytes);
  starts = new Uint32Array(1);
  private slots = new Int32Array();
  private index = TextIndex.empty(0, (length) => new Int32Array(length));

  /** See `grown`. */
  constructor(private readonly staysHere = false) {}

  /** Fills `codes`, which are at most a `BATCH`, for every `step`th of `texts` from `first` on. */
  encode({ view, starts }: Spans, first: number, step: number, codes: Uint32Array): void {
    const count = codes.length;
    const index = this.indexFor(this.length + count);
    this.textsSeen += count;
    let size = this.starts[this.length];
    for (let at = 0, text = first; at < count; at++, text += step) {
      hashes[at] = index.hash(view, starts[text], starts[text + 1]);
      size += starts[text + 1] - starts[text];
    }
    this.makeRoom(this.length + count, size);
    index.fetch(hashes, count);
    for (let at = 0, text = first; at < count; at++, text += step) {
      const start = starts[text];
      const length = starts[text + 1] - start;
      let code = index.find(this, hashes[at], view, start, length);
      if (code < 0) {
        const end = this.starts[this.length];
        refuseTooMuchText(end + length);
        index.put(~code, hashes[at], this.length);
        code = this.length++;
        copyBytes(view, start, this.view, end, length);
        this.starts[code + 1] = end + length;
      }
      codes[at] = code;
    }
  }

  /** Its memory and its index go with them, so it takes no more. */
  finish(isWellFormed: boolean): TextBytes {
    const { bytes, starts, length, index } = this;
    index.count = length;
    return new TextBytes(trimmed(bytes, starts[length]), trimmed(starts, length + 1), isWellFormed, index);
  }

  private makeRoom(count: number, size: number): void {
    this.starts = grown(this.starts, count + 1, this.staysHere);
    if (size <= this.bytes.length) return;
    this.bytes = grown(this.bytes, Math.min(size, MAX_TEXT_BYTES), this.staysHere);
    this.view = viewOf(this.bytes);
  }

  private indexFor(count: number): TextIndex {
    if (count <= this.index.capacity) return this.index;
    // To fill a larger index means to hash every text again, so while few repeat it grows in leaps, towards its last size.
    const shareNew = this.length / Math.max(1, this.textsSeen);
    let room = count + (shareNew > NEARLY_ALL ? shareNew * this.textsToCome : 0);
    while (room > MAX_LEAP * count) room /= MAX_LEAP;
    this.index = TextIndex.empty(room, (length) => {
      this.slots = grown(this.slots.fill(0), length, this.staysHere).subarray(0, length);
      return this.slots;
    });
    this.index.fill(this, this.length);
    return this.index;
  }
}
