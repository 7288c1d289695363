import { ColumnBuilder, type Table, type TextBytes, type Texts, textsOf } from '@emend/table';
import { sharedWords } from '@emend/table/shared-memory';
import { viewOf } from '@emend/table/utf8';
import type { PlainColumn } from './plain-column';

/** The number of the empty text. */
export const BLANK = 0;
/** Once normalised: "17", "te3", "so 10001" or a UUID, but not a time or an amount with decimals. */
const CODE = /^((\p{L}+ )?[^\s\d]*\d\S*|[\da-f]{8}( [\da-f]{4}){3} [\da-f]{12})$/u;

export interface NumberedTexts {
  /** The table's columns that are evidence. */
  readonly columns: readonly number[];
  /** Every distinct text of those columns, in order of appearance among the records. */
  readonly textCount: number;
  textAt(number: number): string;
  /** The row of each record. Records are sorted by their texts, so that nothing can depend on the rows' order. */
  readonly rows: Uint32Array;
  /** The number of each cell's text, record after record. */
  readonly cells: Uint32Array;
}

/** A column whose text in a row is `places[codes[row]]` of all the table's texts. */
interface Placed {
  readonly column: number;
  readonly codes: Uint32Array;
  readonly places: Uint32Array;
}

/** A code that no two rows share says nothing of what a row describes, and its neighbours give away row order. */
function isSerial(texts: Texts, { codes, places }: Placed): boolean {
  if (places.length < codes.length) return false;
  const seen = new Uint8Array(texts.length);
  return codes.every((code) => seen[places[code]]++ === 0 && CODE.test(texts.at(places[code])));
}

function compareTexts({ bytes, starts }: TextBytes, a: number, b: number): number {
  const shorter = Math.min(starts[a + 1] - starts[a], starts[b + 1] - starts[b]);
  for (let inA = starts[a], inB = starts[b], end = inA + shorter; inA < end; inA++, inB++)
    if (bytes[inA] !== bytes[inB]) return bytes[inA] - bytes[inB];
  return starts[a + 1] - starts[a] - (starts[b + 1] - starts[b]);
}

/** `plain` is by column, and has none for one that is ignored. */
export function numberTexts(table: Table, plain: readonly (PlainColumn | undefined)[]): NumberedTexts {
  // One dictionary of every column's texts, with the empty one first.
  const builder = new ColumnBuilder();
  builder.add('');
  let count = 1;
  const stretches = plain.flatMap((some, column) => {
    if (!some) return [];
    const { bytes, starts } = some;
    builder.addBytes({ view: viewOf(bytes), starts }, 0, 1, starts.length - 1);
    const from = count;
    count += starts.length - 1;
    return { column, from, to: count };
  });
  const all = builder.build();
  const texts = textsOf(all);
  const kept = stretches
    .map(({ column, from, to }) => ({
      column,
      codes: table.columns[column].codes,
      places: all.codes.subarray(from, to),
    }))
    .filter((placed) => !isSerial(texts, placed));

  const width = kept.length;
  const byRow = new Uint32Array(table.rowCount * width);
  kept.forEach(({ codes, places }, at) => {
    for (let row = 0; row < codes.length; row++) byRow[row * width + at] = places[codes[row]];
  });
  const [bytes] = texts.parts();
  const rows = sharedWords(table.rowCount);
  for (let row = 0; row < rows.length; row++) rows[row] = row;
  rows.sort((a, b) => {
    for (let inA = a * width, inB = b * width, end = inA + width; inA < end; inA++, inB++)
      if (byRow[inA] !== byRow[inB]) return compareTexts(bytes, byRow[inA], byRow[inB]);
    return a - b;
  });

  const numberOf = new Uint32Array(texts.length);
  const placeOf = new Uint32Array(texts.length);
  const cells = sharedWords(byRow.length);
  let textCount = BLANK + 1;
  for (let record = 0, cell = 0; record < rows.length; record++) {
    for (let at = rows[record] * width, end = at + width; at < end; at++) {
      const place = byRow[at];
      if (place !== BLANK && numberOf[place] === BLANK) {
        placeOf[textCount] = place;
        numberOf[place] = textCount++;
      }
      cells[cell++] = numberOf[place];
    }
  }
  return {
    columns: kept.map(({ column }) => column),
    textCount,
    textAt: (number) => texts.at(placeOf[number]),
    rows,
    cells,
  };
}
