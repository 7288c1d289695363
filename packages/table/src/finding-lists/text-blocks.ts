/**
 * The reasons and values of a list of findings are kept in blocks. Lists join by listing their blocks one after
 * another, so no text is copied, and a stored list opens only the blocks that are read. A packed block is a count, where
 * each text ends, both in little-endian 32-bit words, and then the texts as UTF-8.
 */
export type TextBlock = readonly string[] | Uint8Array | { open(): Uint8Array };

const BLOCK_BITS = 10;
/** A text's code is its block's place times this, plus its own place in the block. */
export const BLOCK_TEXTS = 1 << BLOCK_BITS;
/** In characters. A block ends early once it is long, and a short one is quicker left unpacked. */
const [SHORT_BLOCK, LONG_BLOCK] = [1024, 128 * 1024];
/** A text that comes again after so many others is held twice, which is cheaper than remembering them all. */
const REMEMBERED = 8192;

const lengthOf = (texts: readonly string[]) => texts.reduce((sum, { length }) => sum + length, 0);

export function packTexts(texts: readonly string[]): Uint8Array {
  const head = 4 * (1 + texts.length);
  const bytes = Buffer.allocUnsafe(head + 3 * lengthOf(texts));
  let end = head;
  bytes.writeUInt32LE(texts.length, 0);
  for (let index = 0; index < texts.length; index++) {
    end += bytes.write(texts[index], end);
    bytes.writeUInt32LE(end, 4 + 4 * index);
  }
  return new Uint8Array(bytes.subarray(0, end));
}

export function textAt(blocks: readonly TextBlock[], code: number): string {
  const [block, index] = [blocks[code >>> BLOCK_BITS], code & (BLOCK_TEXTS - 1)];
  const opened = 'open' in block ? block.open() : block;
  if (!(opened instanceof Uint8Array)) return opened[index];
  const bytes = Buffer.from(opened.buffer, opened.byteOffset, opened.length);
  const start = index === 0 ? 4 + 4 * bytes.readUInt32LE(0) : bytes.readUInt32LE(4 * index);
  return bytes.toString('utf8', start, bytes.readUInt32LE(4 + 4 * index));
}

/** Half a surrogate pair has no UTF-8 form. */
const toBlock = (texts: readonly string[]): TextBlock =>
  lengthOf(texts) > SHORT_BLOCK && texts.every((text) => text.isWellFormed()) ? packTexts(texts) : texts;

export class TextBlockWriter {
  private readonly full: TextBlock[] = [];
  private loose: string[] = [];
  private looseLength = 0;
  private readonly codes = new Map<string, number>();
  private lastText?: string;
  private lastCode = 0;

  codeOf(text: string): number {
    if (text === this.lastText) return this.lastCode;
    this.lastText = text;
    this.lastCode = this.codes.get(text) ?? this.add(text);
    return this.lastCode;
  }

  private add(text: string): number {
    const code = this.full.length * BLOCK_TEXTS + this.loose.push(text) - 1;
    if (this.codes.size === REMEMBERED) this.codes.clear();
    this.codes.set(text, code);
    this.looseLength += text.length;
    if (this.loose.length === BLOCK_TEXTS || this.looseLength > LONG_BLOCK) {
      this.full.push(toBlock(this.loose));
      this.loose = [];
      this.looseLength = 0;
    }
    return code;
  }

  blocks(): TextBlock[] {
    return this.loose.length === 0 ? [...this.full] : [...this.full, toBlock([...this.loose])];
  }
}
