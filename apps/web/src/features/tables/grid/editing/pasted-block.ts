import { MAX_CELLS_AT_ONCE } from '@emend/core/view';
import { counted } from '@emend/text/words';
import type { Block } from '../move-cursor';

/** Beside its text for spreadsheets, which disarms formulas, a copy from the grid holds the exact values as JSON. */
export const CELLS_TYPE = 'application/x-emend-cells';

const QUOTED = /"([^"]*(?:""[^"]*)*)"(?=[\t\r\n]|$)/y;
const BARE = /[^\t\r\n]*/y;

function matchAt(pattern: RegExp, text: string, at: number) {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/**
 * The rows of a spreadsheet's copy. This is not quite TSV: a cell is sure to be quoted only if it holds a tab or a line
 * break, so other quotes may be its own, and a TSV parser would drop them or fail.
 */
export function readBlock(copied: string): string[][] {
  const text = copied.replace(/(\r\n|\r|\n)$/, '');
  const rows: string[][] = [[]];
  for (let at = 0; at <= text.length; at++) {
    const quoted = matchAt(QUOTED, text, at);
    const isQuoted = quoted !== null && /[\t\r\n"]/.test(quoted[1]);
    const field = isQuoted ? quoted[0] : (matchAt(BARE, text, at)?.[0] ?? '');
    rows[rows.length - 1].push(isQuoted ? quoted[1].replaceAll('""', '"') : field);
    at += field.length;
    if (text.startsWith('\r\n', at)) at++;
    if (at < text.length && text[at] !== '\t') rows.push([]);
  }
  return rows;
}

/** What goes in the cells from the selection's first on, or why it cannot. A single value fills the selection. */
export function fitBlock(
  values: string[][],
  { top, bottom, left, right }: Block,
  bounds: { rows: number; columns: number },
): { values: string[][]; width: number } | { refusal: string } {
  const widest = values.reduce((most, { length }) => Math.max(most, length), 0);
  const isSingle = values.length === 1 && widest === 1;
  const [height, width] = isSingle ? [bottom - top + 1, right - left + 1] : [values.length, widest];
  const misfit = (size: number, room: number, noun: string) => ({
    refusal: `Nothing was pasted. The copy has ${counted(size, noun)}, and from here there is room for ${counted(room, noun)}.`,
  });
  if (height > bounds.rows - top) return misfit(height, bounds.rows - top, 'row');
  if (width > bounds.columns - left) return misfit(width, bounds.columns - left, 'column');
  if (height * width > MAX_CELLS_AT_ONCE)
    return {
      refusal: `Nothing was changed. Paste or clear at most ${counted(MAX_CELLS_AT_ONCE, 'cell')} at once.`,
    };
  return { width, values: isSingle ? Array(height).fill(Array(width).fill(values[0][0])) : values };
}
