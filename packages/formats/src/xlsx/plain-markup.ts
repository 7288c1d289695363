// Spreadsheets write nearly every row and text in one way, which a pattern reads several times as fast as the parser.
// From the first that is written otherwise, the rest are left to the parser.
import { setImmediate } from 'node:timers/promises';
import { placeOf } from './places';
import { isTrue, textIn } from './xml';

/** What a cell's value depends on. `saved` is still markup. */
export interface CellContent {
  readonly column: number;
  readonly type?: string;
  readonly style?: string;
  readonly saved?: string;
  readonly inline: string;
  readonly hasFormula: boolean;
}

export interface RowContent {
  readonly index: number;
  readonly isHidden: boolean;
  readonly cells: readonly CellContent[];
}

const CHUNK_BYTES = 2 ** 18;
const GAP = '[ \\t\\r\\n]*';
const ATTRIBUTES = '(?: [\\w:]+="[^"<>]*")*';
const TEXT = '<t(?: xml:space="preserve")?>([^<]*)</t>';
const ROW = new RegExp(`${GAP}<row r="([1-9]\\d{0,6})"(${ATTRIBUTES})(/?)>`, 'y');
const CELL = new RegExp(
  `<c r="([A-Z]{1,3})(\\d+)"(?: s="(\\d+)")?(?: t="(\\w+)")?` +
    `(?:/>|>(<f${ATTRIBUTES}(?:/>|>[^<]*</f>))?(?:<v>([^<]*)</v>|<is>${TEXT}</is>)?</c>)`,
  'y',
);
const ROW_END = '</row>';
const SHARED_TEXT = new RegExp(`${GAP}<si>${TEXT}</si>`, 'y');

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The part without those first children of `parent` that `read` takes. It gives where one ends, or 0. */
async function withoutFirst(
  xml: Buffer,
  parent: string,
  read: (text: string, at: number) => number,
  hasEnough = () => false,
): Promise<Buffer> {
  // No comment or instruction may come before it, since one could hide a false tag.
  const head = xml.toString('latin1', 0, CHUNK_BYTES);
  const opening = new RegExp(`<${parent}${ATTRIBUTES}>|<!|<\\?(?!xml )`).exec(head);
  if (!opening?.[0].endsWith('>')) return xml;
  const first = opening.index + opening[0].length;
  let start = first;
  for (let taken = 1; taken > 0 && !hasEnough(); start += taken) {
    const text = xml.toString('latin1', start, start + CHUNK_BYTES);
    taken = 0;
    for (let end = read(text, 0); end > 0; end = hasEnough() ? 0 : read(text, end)) taken = end;
    await setImmediate();
  }
  const rest = hasEnough() ? Math.max(start, xml.lastIndexOf(`</${parent}`)) : start;
  return start === first ? xml : Buffer.concat([xml.subarray(0, first), xml.subarray(rest)]);
}

/** Gives `take` the first rows of a sheet, and gives back the sheet without them. */
export function takePlainRows(xml: Buffer, take: (row: RowContent) => void, hasEnough: () => boolean) {
  function read(text: string, at: number): number {
    const row = matchAt(ROW, text, at);
    if (!row) return 0;
    const cells: CellContent[] = [];
    let end = ROW.lastIndex;
    if (row[3] === '') {
      for (let cell = matchAt(CELL, text, end); cell?.[2] === row[1]; cell = matchAt(CELL, text, end)) {
        end = CELL.lastIndex;
        cells.push({
          column: placeOf(cell[1]).column,
          type: cell[4],
          style: cell[3],
          saved: cell[6],
          inline: textIn(cell[7]),
          hasFormula: cell[5] !== undefined,
        });
      }
      if (!text.startsWith(ROW_END, end)) return 0;
      end += ROW_END.length;
    }
    take({ index: Number(row[1]) - 1, isHidden: isTrue(/ hidden="([^"]*)"/.exec(row[2])?.[1]), cells });
    return end;
  }
  return withoutFirst(xml, 'sheetData', read, hasEnough);
}

/** Likewise for a workbook's shared texts. */
export const takePlainTexts = (xml: Buffer, take: (text: string) => void) =>
  withoutFirst(xml, 'sst', (text, at) => {
    const item = matchAt(SHARED_TEXT, text, at);
    if (!item) return 0;
    take(textIn(item[1]));
    return SHARED_TEXT.lastIndex;
  });
