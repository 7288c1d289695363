import { copyBytes, viewOf } from '@emend/table/utf8';

const CHUNK_BYTES = 2 ** 18;

/** Gathers a file's bytes, to be taken a chunk at a time. */
export class ByteChunks {
  protected bytes = Buffer.alloc(0);
  protected view = viewOf(this.bytes);
  protected length = 0;

  get isFull(): boolean {
    return this.length >= CHUNK_BYTES;
  }

  /** It is then empty. */
  take(): Buffer {
    const taken = this.bytes.subarray(0, this.length);
    this.bytes = Buffer.alloc(0);
    this.length = 0;
    return taken;
  }

  addText(text: string, encoding?: 'latin1'): void {
    this.makeRoom(Buffer.byteLength(text, encoding));
    this.length += this.bytes.write(text, this.length, encoding);
  }

  addBytes(source: DataView, start = 0, end = source.byteLength): void {
    this.makeRoom(end - start);
    copyBytes(source, start, this.view, this.length, end - start);
    this.length += end - start;
  }

  /** Gives the bitwise or of what `marks` has for each of the bytes. */
  protected addMarked(source: DataView, start: number, end: number, marks: Uint8Array): number {
    const size = end - start;
    this.makeRoom(size);
    const { view, length } = this;
    let found = 0;
    if (size < 4) {
      for (let at = start; at < end; at++) found |= marks[source.getUint8(at)];
      copyBytes(source, start, view, length, size);
    } else {
      // The last word overlaps the one before.
      for (let done = 0, at = 0; done < size; done += 4, at = Math.min(done, size - 4)) {
        const word = source.getInt32(start + at, true);
        view.setInt32(length + at, word, true);
        found |=
          marks[word & 0xff] | marks[(word >> 8) & 0xff] | marks[(word >> 16) & 0xff] | marks[word >>> 24];
      }
    }
    this.length += size;
    return found;
  }

  protected makeRoom(count: number): void {
    if (this.length + count > this.bytes.length) this.grow(this.length + count);
  }

  private grow(least: number): void {
    const grown = Buffer.allocUnsafe(Math.ceil(1.25 * Math.max(CHUNK_BYTES, least)));
    this.bytes.copy(grown, 0, 0, this.length);
    this.bytes = grown;
    this.view = viewOf(grown);
  }
}
