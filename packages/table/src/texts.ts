import { sharedBytes, sharedWords } from './shared-memory';
import { refuseTooMuchText, TextBytes } from './text-bytes';
import { copyBytes, sameBytes, viewOf } from './utf8';

/** Up to this many cost the garbage collector little, and are quicker to read as they are. */
export const MAX_LOOSE = 32_768;

/**
 * A list of texts. A long one is packed as bytes, and a string is made of each when it is read: millions of lasting
 * strings cost more to allocate and to trace than anything that is done with them.
 */
export class Texts {
  private readonly packedCount: number;
  /** The texts after the packed ones. */
  private readonly loose: string[];
  // Each of these is made on first use.
  private looseBytes?: TextBytes;
  private looseCodes?: Map<string, number>;
  private mappedCount = 0;
  private unpacked?: string[];

  /** `values` come after any `packed` texts. They are not copied, so only a list of one's own may be added to. */
  constructor(
    values: readonly string[] = [],
    private readonly packed?: TextBytes,
  ) {
    this.loose = values as string[];
    this.packedCount = packed?.length ?? 0;
  }

  /** The reverse of `parts`. A long first part is kept as it is. */
  static from(parts: readonly TextBytes[]): Texts {
    const packed = parts[0]?.length > MAX_LOOSE ? parts[0] : undefined;
    const loose: string[] = [];
    for (const part of parts.slice(packed ? 1 : 0))
      for (let place = 0; place < part.length; place++) loose.push(part.at(place));
    return new Texts(loose, packed);
  }

  get length(): number {
    return this.packedCount + this.loose.length;
  }

  at(index: number): string {
    const { packedCount } = this;
    return index < packedCount ? (this.packed as TextBytes).at(index) : this.loose[index - packedCount];
  }

  /** Or −1. It may read them all, so it is for a few searches. */
  indexOf(text: string): number {
    const packed = this.packed?.placeOf(text, false) ?? -1;
    if (packed >= 0) return packed;
    const place = this.loose.indexOf(text);
    return place < 0 ? -1 : this.packedCount + place;
  }

  /** The same by hashing, for many searches. The index of packed texts is shared by all copies and threads. */
  codeOf(text: string): number {
    const packed = this.packed?.placeOf(text, true) ?? -1;
    if (packed >= 0 || this.loose.length === 0) return packed;
    this.looseCodes ??= new Map();
    const { loose, looseCodes } = this;
    for (; this.mappedCount < loose.length; this.mappedCount++)
      if (!looseCodes.has(loose[this.mappedCount]))
        looseCodes.set(loose[this.mappedCount], this.packedCount + this.mappedCount);
    return looseCodes.get(text) ?? -1;
  }

  /** For each of `others`, its code here or −1. No string is made. */
  codesOf(others: Texts): Int32Array {
    const codes = new Int32Array(others.length).fill(-1);
    let first = 0;
    for (const own of this.parts()) {
      let code = 0;
      for (const { view, starts, length } of others.parts())
        for (let place = 0; place < length; place++, code++) {
          const found = codes[code] < 0 ? own.find(view, starts[place], starts[place + 1]) : -1;
          if (found >= 0) codes[code] = first + found;
        }
      first += own.length;
    }
    return codes;
  }

  /** Whether the text with this code has these bytes. */
  equalsBytes(code: number, view: DataView, start: number, end: number): boolean {
    const isPacked = code < this.packedCount;
    const { starts, view: own } = isPacked ? (this.packed as TextBytes) : this.loosePart();
    const place = isPacked ? code : code - this.packedCount;
    return (
      starts[place + 1] - starts[place] === end - start &&
      sameBytes(own, starts[place], view, start, end - start)
    );
  }

  /** Returns its index. */
  add(text: string): number {
    return this.packedCount + this.loose.push(text) - 1;
  }

  /** It shares the packed texts. */
  copy(): Texts {
    return new Texts(this.loose.slice(), this.packed);
  }

  /** These and then `others`. A few are added to a copy, and more are packed with these. */
  followedBy(others: Texts): Texts {
    if (others.length <= MAX_LOOSE) return new Texts(this.loose.concat(others.toArray()), this.packed);
    const parts = [...this.parts(), ...others.parts()];
    const size = parts.reduce((sum, { starts, length }) => sum + starts[length] - starts[0], 0);
    refuseTooMuchText(size);
    const [bytes, starts] = [sharedBytes(size), sharedWords(this.length + others.length + 1)];
    let code = 0;
    for (const part of parts) {
      const shift = starts[code] - part.starts[0];
      bytes.set(part.bytes.subarray(part.starts[0], part.starts[part.length]), starts[code]);
      for (let place = 1; place <= part.length; place++) starts[++code] = part.starts[place] + shift;
    }
    const isWellFormed = parts.every((part) => part.isWellFormed);
    return new Texts([], new TextBytes(bytes, starts, isWellFormed));
  }

  /** All of them as bytes, in order: one part, or two if texts were added to packed ones. */
  parts(): readonly TextBytes[] {
    if (!this.packed) return [this.loosePart()];
    return this.loose.length === 0 ? [this.packed] : [this.packed, this.loosePart()];
  }

  private loosePart(): TextBytes {
    if (this.looseBytes?.length !== this.loose.length) this.looseBytes = TextBytes.of(this.loose);
    return this.looseBytes;
  }

  /** The texts with these codes, in this order. */
  pick(codes: Uint32Array): Texts {
    const { packed, packedCount } = this;
    if (!packed || codes.length <= MAX_LOOSE) return new Texts(Array.from(codes, (code) => this.at(code)));
    if (codes.length === this.length && codes.every((code, place) => code === place)) return this;
    const parts = this.parts();
    const partOf = (code: number) => parts[code < packedCount ? 0 : 1];
    const placeOf = (code: number) => (code < packedCount ? code : code - packedCount);
    const starts = sharedWords(codes.length + 1);
    let size = 0;
    for (let at = 0; at < codes.length; at++) {
      const [own, place] = [partOf(codes[at]).starts, placeOf(codes[at])];
      size += own[place + 1] - own[place];
      starts[at + 1] = size;
    }
    refuseTooMuchText(size);
    const bytes = sharedBytes(size);
    const view = viewOf(bytes);
    for (let at = 0; at < codes.length; at++) {
      const part = partOf(codes[at]);
      copyBytes(part.view, part.starts[placeOf(codes[at])], view, starts[at], starts[at + 1] - starts[at]);
    }
    const isWellFormed = parts.every((part) => part.isWellFormed);
    return new Texts([], new TextBytes(bytes, starts, isWellFormed));
  }

  /** If they are packed, this makes a lasting string of each. */
  toArray(): readonly string[] {
    if (!this.packed) return this.loose;
    if (this.unpacked?.length !== this.length)
      this.unpacked = Array.from({ length: this.length }, (_, index) => this.at(index));
    return this.unpacked;
  }
}
