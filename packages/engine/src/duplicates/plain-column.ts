import { type Table, textsOf } from '@emend/table';
import { grown, sharedWords, trimmed } from '@emend/table/shared-memory';
import { BYTES_PER_UNIT, writeUtf8 } from '@emend/table/utf8';
import { isDigit, isForeign, isLetter, isNull } from '@emend/text';

const MAX_LENGTH = 500;
const ACCENTS = /[\u0300-\u036f]|['’]/g;
const NOT_WORD = /[^\p{L}\p{M}\p{N}]+/gu;
const APOSTROPHE = 39;
export const SPACE = 32;

/** By code, in UTF-8: each value's words, without case, accents or punctuation. The usual ways of writing a blank have none. */
export interface PlainColumn {
  readonly bytes: Uint8Array;
  readonly starts: Uint32Array;
}

export const plainWords = (text: string): string =>
  text.normalize('NFKD').toLowerCase().replace(ACCENTS, '').replace(NOT_WORD, ' ').trim();

/** As `plainWords`, for a text in ASCII. Gives the place after it. */
function writePlainAscii(text: string, bytes: Uint8Array, start: number): number {
  let end = start;
  let isAfterGap = false;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (isDigit(unit) || isLetter(unit)) {
      if (isAfterGap) bytes[end++] = SPACE;
      // A digit has the bit of small letters already.
      bytes[end++] = unit | 32;
      isAfterGap = false;
    } else if (unit !== APOSTROPHE) isAfterGap = end > start;
  }
  return end;
}

export function readPlainColumn({ columns }: Table, { column }: { column: number }): PlainColumn {
  const texts = textsOf(columns[column]);
  const starts = sharedWords(texts.length + 1);
  let bytes = new Uint8Array();
  let end = 0;
  for (let code = 0; code < texts.length; code++) {
    const text = texts.at(code).trim().slice(0, MAX_LENGTH);
    if (!isNull(text)) {
      const foreign = isForeign(text) ? plainWords(text) : undefined;
      bytes = grown(bytes, end + BYTES_PER_UNIT * (foreign ?? text).length);
      end = foreign === undefined ? writePlainAscii(text, bytes, end) : writeUtf8(foreign, bytes, end);
    }
    starts[code + 1] = end;
  }
  return { bytes: trimmed(bytes, end), starts };
}
