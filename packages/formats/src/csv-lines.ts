import { copyBytes, viewOf } from '@emend/table/utf8';
import { type CsvStyle, FORMULA, joiner } from './csv-style';
import { BLANK_STARTS } from './row-batch';

const [LF, CR, SPACE, QUOTE, APOSTROPHE] = [0x0a, 0x0d, 0x20, 0x22, 0x27];
const MARK = '\uFEFF';
const MARK_BYTES = Buffer.from(MARK);
const CHUNK_BYTES = 2 ** 18;
/** Printed forms to remember. Where there are more, they seldom repeat. */
const MAX_PRINTED = 30_000;
/** What a byte of a cell calls for. */
const [QUOTES, QUOTES_IF_MARK, PRINTING, PRINTING_IF_FORMULA] = [1, 2, 4, 8];

/**
 * Gathers separated text as UTF-8, from cells that are bytes. Most need no quotes, or plain double ones, and are much
 * quicker to copy than to pass through the library.
 */
export class CsvLines {
  private bytes = Buffer.alloc(0);
  private view = viewOf(this.bytes);
  private length = 0;
  private lineStart = 0;
  private readonly needs = new Uint8Array(256);
  private readonly needsIfFirst = new Uint8Array(256);
  /** What spaces at either end of a cell call for. */
  private readonly padding: number;
  private readonly separator: Buffer;
  private readonly lineEnd: Buffer;
  private readonly joined: ReturnType<typeof joiner>;
  private readonly printed = new Map<string, string>();
  private asideCount = 0;

  constructor(
    private readonly header: readonly string[],
    private readonly style: CsvStyle,
  ) {
    const { separator = ',', lineEnd = '\n', quoting = 'double', forSpreadsheets } = style;
    const { hasHeader = true, hasMark = forSpreadsheets } = style;
    this.separator = Buffer.from(separator);
    this.lineEnd = Buffer.from(lineEnd);
    this.joined = joiner(style);
    this.padding = quoting === 'double' ? QUOTES : PRINTING;
    this.needs[MARK_BYTES[0]] = quoting === 'double' ? QUOTES_IF_MARK : PRINTING;
    for (const byte of [LF, CR, QUOTE]) this.needs[byte] = this.padding;
    if (quoting === 'single') this.needs[APOSTROPHE] = PRINTING;
    this.needs[this.separator[0]] = this.separator.length === 1 ? this.padding : PRINTING;
    if (forSpreadsheets)
      for (const byte of [...Buffer.from('=+-@'), ...BLANK_STARTS])
        this.needsIfFirst[byte] = PRINTING_IF_FORMULA;
    // A lone cell may need quotes that it would not need among others.
    if (header.length === 1) {
      for (const byte of Buffer.from(',;|\t=')) this.needs[byte] = PRINTING;
      for (const byte of BLANK_STARTS) this.needsIfFirst[byte] = PRINTING;
    }
    if (hasMark) this.addText(MARK);
    if (hasHeader) this.addLine(header, true);
  }

  get isFull(): boolean {
    return this.length >= CHUNK_BYTES;
  }

  /** After any rows that were set aside before it. */
  startRow(row: number): void {
    const { setAside } = this.style;
    while (setAside && this.asideCount < setAside.length && setAside[this.asideCount].beforeRow <= row)
      this.addLine(setAside[this.asideCount++].fields, true);
    this.lineStart = this.length;
  }

  addCell(source: DataView, start: number, end: number): void {
    const { needs, separator } = this;
    const size = end - start;
    this.makeRoom(2 * size + 2 + separator.length);
    const { view, length } = this;
    let need = 0;
    if (size < 4) {
      for (let at = start; at < end; at++) need |= needs[source.getUint8(at)];
      copyBytes(source, start, view, length, size);
    } else {
      // The last word overlaps the one before.
      for (let done = 0, at = 0; done < size; done += 4, at = Math.min(done, size - 4)) {
        const word = source.getInt32(start + at, true);
        view.setInt32(length + at, word, true);
        need |=
          needs[word & 0xff] | needs[(word >> 8) & 0xff] | needs[(word >> 16) & 0xff] | needs[word >>> 24];
      }
    }
    this.length += size;
    if (size > 0) {
      const first = source.getUint8(start);
      if (first === SPACE || source.getUint8(end - 1) === SPACE) need |= this.padding;
      need |= this.needsIfFirst[first];
      if (need !== 0) this.redo(length, need, source, start);
    }
    if (separator.length === 1) this.bytes[this.length++] = separator[0];
    else this.addBytes(separator);
  }

  endRow(): void {
    const { header, separator, lineStart } = this;
    this.length -= separator.length;
    const isBlank = this.length - lineStart === (header.length - 1) * separator.length;
    if (isBlank) {
      // A row of blanks may need quotes that its cells would not need among others.
      this.length = lineStart;
      this.addLine(header.map(() => ''));
    } else this.addBytes(this.lineEnd);
  }

  private addLine(fields: readonly string[], mayMislead?: boolean): void {
    this.addText(this.joined(fields, mayMislead));
    this.addBytes(this.lineEnd);
  }

  /** Whole lines. It is then empty. */
  take(): Buffer {
    const taken = this.bytes.subarray(0, this.length);
    this.bytes = Buffer.alloc(0);
    this.length = 0;
    return taken;
  }

  /** The cell that was copied to `place` may not stay as it is. */
  private redo(place: number, need: number, source: DataView, start: number): void {
    const { bytes } = this;
    const end = start + this.length - place;
    if (need & PRINTING || (need & PRINTING_IF_FORMULA && FORMULA.test(this.textFrom(place)))) {
      const value = this.textFrom(place);
      const cell = this.printed.get(value) ?? this.joined([value], this.header.length === 1);
      if (this.printed.size < MAX_PRINTED) this.printed.set(value, cell);
      this.length = place;
      this.addText(cell);
    } else if (
      need & QUOTES ||
      (need & QUOTES_IF_MARK && bytes.subarray(place, this.length).includes(MARK_BYTES))
    ) {
      let length = place;
      bytes[length++] = QUOTE;
      for (let at = start; at < end; at++) {
        const byte = source.getUint8(at);
        if (byte === QUOTE) bytes[length++] = QUOTE;
        bytes[length++] = byte;
      }
      bytes[length++] = QUOTE;
      this.length = length;
    }
  }

  private textFrom(place: number): string {
    return this.bytes.toString('utf8', place, this.length);
  }

  /** It leaves room for a separator. */
  private addText(text: string): void {
    this.makeRoom(Buffer.byteLength(text) + this.separator.length);
    this.length += this.bytes.write(text, this.length);
  }

  private addBytes(added: Uint8Array): void {
    this.makeRoom(added.length);
    for (let at = 0; at < added.length; at++) this.bytes[this.length++] = added[at];
  }

  private makeRoom(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const grown = Buffer.allocUnsafe(Math.ceil(1.25 * Math.max(CHUNK_BYTES, this.length + count)));
    this.bytes.copy(grown, 0, 0, this.length);
    this.bytes = grown;
    this.view = viewOf(grown);
  }
}
