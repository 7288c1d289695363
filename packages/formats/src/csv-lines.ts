import { viewOf } from '@emend/table/utf8';
import { ByteChunks } from './byte-chunks';
import { type CsvStyle, FORMULA, joiner } from './csv-style';
import { BLANK_STARTS } from './row-batch';

const [LF, CR, SPACE, QUOTE, APOSTROPHE] = [0x0a, 0x0d, 0x20, 0x22, 0x27];
const MARK = '\uFEFF';
const MARK_BYTES = Buffer.from(MARK);
/** Printed forms to remember. Where there are more, they seldom repeat. */
const MAX_PRINTED = 30_000;
/** What a byte of a cell calls for. */
const [QUOTES, QUOTES_IF_MARK, PRINTING, PRINTING_IF_FORMULA] = [1, 2, 4, 8];

/**
 * Gathers separated text as UTF-8, from cells that are bytes. Most need no quotes, or plain double ones, and are much
 * quicker to copy than to pass through the library.
 */
export class CsvLines extends ByteChunks {
  private lineStart = 0;
  private readonly needs = new Uint8Array(256);
  private readonly needsIfFirst = new Uint8Array(256);
  /** What spaces at either end of a cell call for. */
  private readonly padding: number;
  private readonly separator: DataView;
  private readonly separatorByte: number;
  private readonly separatorSize: number;
  private readonly lineEnd: DataView;
  private readonly joined: ReturnType<typeof joiner>;
  private readonly printed = new Map<string, string>();
  private asideCount = 0;

  constructor(
    private readonly header: readonly string[],
    private readonly style: CsvStyle,
  ) {
    super();
    const { separator = ',', lineEnd = '\n', quoting = 'double', forSpreadsheets } = style;
    const { hasHeader = true, hasMark = forSpreadsheets } = style;
    this.separator = viewOf(Buffer.from(separator));
    this.separatorByte = this.separator.getUint8(0);
    this.separatorSize = this.separator.byteLength;
    this.lineEnd = viewOf(Buffer.from(lineEnd));
    this.joined = joiner(style);
    this.padding = quoting === 'double' ? QUOTES : PRINTING;
    this.needs[MARK_BYTES[0]] = quoting === 'double' ? QUOTES_IF_MARK : PRINTING;
    for (const byte of [LF, CR, QUOTE]) this.needs[byte] = this.padding;
    if (quoting === 'single') this.needs[APOSTROPHE] = PRINTING;
    this.needs[this.separatorByte] = this.separatorSize === 1 ? this.padding : PRINTING;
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

  /** After any rows that were set aside before it. */
  startRow(row: number): void {
    const { setAside } = this.style;
    while (setAside && this.asideCount < setAside.length && setAside[this.asideCount].beforeRow <= row)
      this.addLine(setAside[this.asideCount++].fields, true);
    this.lineStart = this.length;
  }

  addCell(source: DataView, start: number, end: number): void {
    const { length } = this;
    let need = this.addMarked(source, start, end, this.needs);
    if (end > start) {
      const first = source.getUint8(start);
      if (first === SPACE || source.getUint8(end - 1) === SPACE) need |= this.padding;
      need |= this.needsIfFirst[first];
      if (need !== 0) this.redo(length, need, source, start);
    }
    if (this.separatorSize > 1) this.addBytes(this.separator);
    else {
      this.makeRoom(1);
      this.bytes[this.length++] = this.separatorByte;
    }
  }

  endRow(): void {
    const { header, separatorSize, lineStart } = this;
    this.length -= separatorSize;
    const isBlank = this.length - lineStart === (header.length - 1) * separatorSize;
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

  /** The cell that was copied to `place` may not stay as it is. */
  private redo(place: number, need: number, source: DataView, start: number): void {
    const end = start + this.length - place;
    this.makeRoom(end - start + 2);
    const { bytes } = this;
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
}
