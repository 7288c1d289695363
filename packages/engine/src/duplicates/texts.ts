import type { Table } from '@emend/table';
import { sharedWords } from '@emend/table/shared-memory';
import { isForeign, isNull } from '@emend/text';

/** The number of the empty text. */
export const BLANK = 0;
const MAX_LENGTH = 500;
const ACCENTS = /[\u0300-\u036f]|['’]/g;
const NOT_WORD = /[^\p{L}\p{M}\p{N}]+/gu;
/** Once normalised: "17", "te3", "so 10001" or a UUID, but not a time or an amount with decimals. */
const CODE = /^((\p{L}+ )?[^\s\d]*\d\S*|[\da-f]{8}( [\da-f]{4}){3} [\da-f]{12})$/u;

/** A value's words, without case, accents or punctuation. The usual ways of writing a blank have none. */
function normalise(value: string): string {
  const text = value.trim().slice(0, MAX_LENGTH);
  if (isNull(text)) return '';
  const plain = isForeign(text) ? text.normalize('NFKD') : text;
  return plain.toLowerCase().replace(ACCENTS, '').replace(NOT_WORD, ' ').trim();
}

/** A code that no two rows share says nothing of what a row describes, and its neighbours give away row order. */
function isSerial(texts: readonly string[], codes: Uint32Array): boolean {
  const seen = new Set<string>();
  return codes.every((code) => {
    const text = texts[code];
    const isNew = !seen.has(text);
    seen.add(text);
    return isNew && CODE.test(text);
  });
}

export interface Texts {
  /** The table's columns that are evidence. */
  readonly columns: readonly number[];
  /** Every distinct text of those columns, in order of appearance among the records. */
  readonly texts: readonly string[];
  /** The row of each record. Records are sorted by their texts, so that nothing can depend on the rows' order. */
  readonly rows: Uint32Array;
  /** The number of each cell's text, record after record. */
  readonly cells: Uint32Array;
}

export function readTexts(table: Table, ignoredColumns: readonly number[]): Texts {
  const kept = table.columns.flatMap((column, index) => {
    if (ignoredColumns.includes(index)) return [];
    const texts = column.values.map(normalise);
    return isSerial(texts, column.codes) ? [] : [{ index, texts, codes: column.codes }];
  });
  const rows = sharedWords(table.rowCount);
  for (let row = 0; row < rows.length; row++) rows[row] = row;
  rows.sort((a, b) => {
    for (const { texts, codes } of kept) {
      if (texts[codes[a]] !== texts[codes[b]]) return texts[codes[a]] < texts[codes[b]] ? -1 : 1;
    }
    return a - b;
  });

  const numberOf = new Map([['', BLANK]]);
  const numbersByCode = kept.map(({ texts }) => new Int32Array(texts.length).fill(-1));
  const cells = sharedWords(rows.length * kept.length);
  for (let cell = 0; cell < cells.length; cell++) {
    const { texts, codes } = kept[cell % kept.length];
    const numbers = numbersByCode[cell % kept.length];
    const code = codes[rows[Math.floor(cell / kept.length)]];
    if (numbers[code] < 0) {
      numbers[code] = numberOf.get(texts[code]) ?? numberOf.size;
      numberOf.set(texts[code], numbers[code]);
    }
    cells[cell] = numbers[code];
  }
  return { columns: kept.map(({ index }) => index), texts: [...numberOf.keys()], rows, cells };
}
