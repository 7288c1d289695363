import { isDigit, isLetter } from '@emend/text';

const SPACE = 0x20;

/** Gathers text a character at a time. To join millions of short strings takes several times as long. */
export class LineBuffer {
  private units = new Uint16Array(1024);
  /** May be set lower, to take back what was added. */
  length = 0;

  private readonly needsCare = new Uint8Array(2 ** 16);

  /** A cell is not plain if it has any of these characters. */
  constructor(special: string) {
    for (let at = 0; at < special.length; at++) this.needsCare[special.charCodeAt(at)] = 1;
  }

  add(text: string): void {
    const units = this.withRoomFor(text);
    for (let at = 0; at < text.length; at++) units[this.length++] = text.charCodeAt(at);
  }

  /** Adds a cell only if it is sure to need no quotes, and has no start that a spreadsheet could take for a formula. */
  addIfPlain(cell: string): boolean {
    if (cell === '') return true;
    const units = this.withRoomFor(cell);
    const start = this.length;
    for (let at = 0; at < cell.length; at++) {
      const unit = cell.charCodeAt(at);
      if (this.needsCare[unit]) return false;
      units[start + at] = unit;
    }
    if (!(isLetter(units[start]) || isDigit(units[start])) || units[start + cell.length - 1] === SPACE)
      return false;
    this.length += cell.length;
    return true;
  }

  /** Empties it. */
  take(): string {
    const text = Buffer.from(this.units.buffer, 0, this.length * Uint16Array.BYTES_PER_ELEMENT).toString(
      'utf16le',
    );
    this.length = 0;
    return text;
  }

  private withRoomFor(text: string): Uint16Array {
    if (this.length + text.length > this.units.length) {
      const grown = new Uint16Array(2 * (this.length + text.length));
      grown.set(this.units);
      this.units = grown;
    }
    return this.units;
  }
}
