const BLOCK_BITS = 8;
const BLOCK = 1 << BLOCK_BITS;
/** Up to this many cost the garbage collector little, and are quicker to read as they are. */
export const MAX_LOOSE = 32_768;

/**
 * A list of texts. A long one is packed, many texts to a string, and each is cut out when it is read: millions of
 * lasting strings cost more to allocate and to trace than anything that is done with them.
 */
export class Texts {
  private blocks: string[] = [];
  /** Where each packed text ends, as if the blocks were one string. */
  private ends: Uint32Array = new Uint32Array();
  /** The texts after the packed ones. */
  private loose: string[];

  /** `values` is not copied, so only a list of one's own may be added to. */
  constructor(values: readonly string[] = []) {
    this.loose = values as string[];
  }

  /** The reverse of `joined`. */
  static split(text: string, ends: Uint32Array): Texts {
    const texts = new Texts();
    const cut = (first: number, last: number) => text.slice(first === 0 ? 0 : ends[first - 1], ends[last]);
    texts.ends = ends;
    while (ends.length > MAX_LOOSE && texts.length + BLOCK <= ends.length)
      texts.blocks.push(cut(texts.length, texts.length + BLOCK - 1));
    while (texts.length < ends.length) texts.loose.push(cut(texts.length, texts.length));
    return texts;
  }

  get length(): number {
    return this.packedCount + this.loose.length;
  }

  private get packedCount(): number {
    return this.blocks.length << BLOCK_BITS;
  }

  at(index: number): string {
    const { ends, packedCount } = this;
    if (index >= packedCount) return this.loose[index - packedCount];
    const base = index < BLOCK ? 0 : ends[(index & -BLOCK) - 1];
    return this.blocks[index >> BLOCK_BITS].slice(
      index === 0 ? 0 : ends[index - 1] - base,
      ends[index] - base,
    );
  }

  /** Or −1. Only a block that contains the text is cut up. */
  indexOf(text: string): number {
    for (const [block, joined] of this.blocks.entries()) {
      if (!joined.includes(text)) continue;
      for (let index = block * BLOCK; index < (block + 1) * BLOCK; index++)
        if (this.at(index) === text) return index;
    }
    const place = this.loose.indexOf(text);
    return place < 0 ? -1 : this.packedCount + place;
  }

  /** Returns its index. */
  add(text: string): number {
    return this.packedCount + this.loose.push(text) - 1;
  }

  /** V8 keeps a substring as a view, which would hold on to a whole file. This copies the texts from `first` on. */
  settle(first: number): void {
    const { loose } = this;
    if (this.length <= MAX_LOOSE) {
      const copies: string[] = JSON.parse(JSON.stringify(loose.slice(first)));
      for (let at = 0; at < copies.length; at++) loose[first + at] = copies[at];
      return;
    }
    if (this.ends.length < this.length) {
      const grown = new Uint32Array(2 * this.length);
      grown.set(this.ends);
      this.ends = grown;
    }
    while (loose.length >= BLOCK) {
      const block = loose.splice(0, BLOCK);
      writeEnds(block, this.ends, this.packedCount);
      this.blocks.push(block.join(''));
    }
  }

  copy(): Texts {
    const copy = new Texts(this.loose.slice());
    copy.blocks = this.blocks.slice();
    // Shared, as these never change, and there is no room in it for more.
    copy.ends = this.ends.subarray(0, this.packedCount);
    return copy;
  }

  /** Unpacks them for good. */
  toArray(): readonly string[] {
    if (this.blocks.length > 0) {
      const all = new Array<string>(this.length);
      for (let index = 0; index < all.length; index++) all[index] = this.at(index);
      this.loose = all;
      this.blocks = [];
      this.ends = new Uint32Array();
    }
    return this.loose;
  }

  /** All of them in one string, and where each ends. */
  joined(): { text: string; ends: Uint32Array } {
    const ends = new Uint32Array(this.length);
    ends.set(this.ends.subarray(0, this.packedCount));
    writeEnds(this.loose, ends, this.packedCount);
    return { text: this.blocks.concat(this.loose).join(''), ends };
  }
}

function writeEnds(texts: readonly string[], ends: Uint32Array, first: number): void {
  for (let at = 0, end = first === 0 ? 0 : ends[first - 1]; at < texts.length; at++) {
    end += texts[at].length;
    ends[first + at] = end;
  }
}
