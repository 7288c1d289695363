import type { TextBytes } from '../text-bytes';
import type { Texts } from '../texts';
import { compareValues, DECIMAL } from './compare-values';
import { decimalAt, isDigit, pointAt, sizeOf, ZERO } from './text-parts';

// Most comparisons are settled by the first characters that differ in more than case and accents. The collator is asked
// once about each such pair of characters, and about whole values only where that could mislead.

const [UNKNOWN, BEFORE, SAME, AFTER, UNSURE] = [0, 1, 2, 3, 4];
const byLetters = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });
/** The collator puts it after every other character. */
const LAST = '\uffff';
/** These can change what the character or the digits before them weigh. */
const JOINING = /[\p{M}\u00b7\u0387]|(?![0-9])\p{Nd}/u;
/** The vowels of Thai and its kin that are written first are filed second. */
const PLAIN = /^(?![\p{Logical_Order_Exception}\u00b7\u0387])[\p{L}\p{P}\p{S}\p{Zs}\t\n\r0-9]$/u;
const MAX_CHARACTERS = 200;
/** The collator cuts a run of digits that is much longer. */
const MAX_DIGITS = 100;
const PLANE = 0x10000;

/** By code point: 1 if it joins, 2 if not. */
const joining = new Uint8Array(PLANE);

function joins(point: number): boolean {
  if (point >= PLANE) return true;
  joining[point] ||= JOINING.test(String.fromCodePoint(point)) ? 1 : 2;
  return joining[point] === 1;
}

/** Of any text that goes on with `own` to any that goes on with `other`, or that ends there. */
function relate(own: string, other?: string): number {
  if (!PLAIN.test(own)) return UNSURE;
  if (other === undefined) return byLetters.compare(own, '') > 0 ? AFTER : UNSURE;
  if (!PLAIN.test(other)) return UNSURE;
  if (byLetters.compare(own + LAST, other) < 0) return BEFORE;
  if (byLetters.compare(other + LAST, own) < 0) return AFTER;
  return byLetters.compare(own, other) === 0 && !/\d/.test(own + other) ? SAME : UNSURE;
}

/** A value that many are compared with. */
class Pivot {
  private readonly number: number;
  /** Its characters, with each run of digits as one. */
  private readonly pieces: string[];
  /** For each run of digits, those after any leading zeros. */
  private readonly digits: (Uint8Array | undefined)[];
  private readonly isJoined: boolean[];
  /** By piece and by code point, as they are met. */
  private readonly relations: (Uint8Array | undefined)[];

  constructor(value: string) {
    this.number = DECIMAL.test(value) ? Number(value) : Number.NaN;
    this.pieces = value.match(/[0-9]+|[^0-9]/gu) ?? [];
    this.digits = this.pieces.map((piece) =>
      isDigit(piece.charCodeAt(0)) ? new TextEncoder().encode(piece.replace(/^0+/, '')) : undefined,
    );
    this.isJoined = this.pieces.map((_, at) => joins(this.pieces[at + 1]?.codePointAt(0) ?? 0));
    this.relations = Array.from({ length: Math.min(MAX_CHARACTERS, this.pieces.length + 1) });
  }

  /** The sign of `compareValues` for a text and this, or 0 if the bytes do not settle it. */
  compare(part: TextBytes, place: number): number {
    const number = decimalAt(part, place);
    if (!Number.isNaN(number)) return number > this.number ? 1 : number === this.number ? 0 : -1;
    if (!Number.isNaN(this.number)) return 1;
    const { bytes, starts } = part;
    const end = starts[place + 1];
    for (let at = starts[place], index = 0; at < end && index < this.relations.length; index++) {
      const digits = index < this.digits.length ? this.digits[index] : undefined;
      let sign = 0;
      if (digits && isDigit(bytes[at])) {
        while (at < end && bytes[at] === ZERO) at++;
        let count = 0;
        for (; at < end && isDigit(bytes[at]); at++, count++)
          if (sign === 0 && count < digits.length) sign = bytes[at] - digits[count];
        if (count > MAX_DIGITS || digits.length > MAX_DIGITS) return 0;
        sign = count - digits.length || sign;
      } else {
        const relation = this.relationOf(index, pointAt(bytes, at));
        if (relation === UNSURE) return 0;
        at += sizeOf(bytes[at]);
        sign = relation - SAME;
      }
      if (sign === 0) continue;
      const isJoined = index < this.isJoined.length && this.isJoined[index];
      return isJoined || (at < end && bytes[at] >= 0x80 && joins(pointAt(bytes, at))) ? 0 : sign;
    }
    return 0;
  }

  private relationOf(index: number, point: number): number {
    if (point >= PLANE) return UNSURE;
    this.relations[index] ??= new Uint8Array(PLANE);
    const known = this.relations[index];
    if (known[point] === UNKNOWN) {
      const other = this.digits[index] ? '1' : this.pieces[index];
      known[point] = relate(String.fromCodePoint(point), other);
    }
    return known[point];
  }
}

/** Gives a function with the sign of `compareValues` for a code's text and the pivot's, at a fraction of its cost. */
export function comparerTo(texts: Texts, pivotCode: number): (code: number) => number {
  const value = texts.at(pivotCode);
  const pivot = new Pivot(value);
  const [packed, added] = texts.parts();
  return (code) =>
    (code < packed.length ? pivot.compare(packed, code) : pivot.compare(added, code - packed.length)) ||
    compareValues(texts.at(code), value);
}
