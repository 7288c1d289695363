import { promisify } from 'node:util';
import { deflateRaw, inflateRaw, inflateRawSync } from 'node:zlib';

// A section of stored findings is its size as stored and its size when open, in little-endian 32-bit words, and then
// its bytes, which are deflated unless they are few.

const HEAD_BYTES = 8;
const FEW_BYTES = 512;

/** Kept as it is stored until it is read. */
export class Section {
  private opened?: WeakRef<Uint8Array>;

  private constructor(readonly stored: Buffer) {}

  static async of(bytes: Uint8Array): Promise<Section> {
    const body =
      bytes.length <= FEW_BYTES
        ? bytes
        : await promisify(deflateRaw)(bytes, { level: 1, chunkSize: Math.min(bytes.length, 1024 ** 2) });
    const head = Buffer.alloc(HEAD_BYTES);
    head.writeUInt32LE(body.length, 0);
    head.writeUInt32LE(bytes.length, 4);
    return new Section(Buffer.concat([head, body]));
  }

  /** All that lie one after another in these bytes. */
  static split(bytes: Buffer): Section[] {
    const sections: Section[] = [];
    for (let start = 0; start < bytes.length; ) {
      const end = start + HEAD_BYTES + bytes.readUInt32LE(start);
      sections.push(new Section(bytes.subarray(start, end)));
      start = end;
    }
    return sections;
  }

  /** When open. */
  get size(): number {
    return this.stored.readUInt32LE(4);
  }

  /** For a small one. It stays open until the garbage collector wants the room. */
  open(): Uint8Array {
    const held = this.opened?.deref();
    if (held) return held;
    const bytes = this.unpack(inflateRawSync);
    this.opened = new WeakRef(bytes);
    return bytes;
  }

  /** On another thread. The bytes start on a word. */
  async read(): Promise<Uint8Array> {
    return this.unpack(promisify(inflateRaw));
  }

  private unpack<Result>(inflate: (body: Buffer, options: { chunkSize: number }) => Result) {
    const body = this.stored.subarray(HEAD_BYTES);
    // With room for all of it, zlib fills one buffer of its own and copies nothing.
    return this.size <= FEW_BYTES ? new Uint8Array(body) : inflate(body, { chunkSize: this.size + 1 });
  }
}
