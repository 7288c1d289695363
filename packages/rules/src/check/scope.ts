import { type Column, isBlank, textsOf } from '@emend/table';
import { filterRows } from '@emend/table/row-filter';
import type { Rule } from '../rule';
import type { Columns } from '../source';

/** One way in which rows break a rule. Masks here have one byte a row, 1 or 0. */
export interface Breach {
  readonly columns: readonly number[];
  readonly marked: Uint8Array;
  reason(row: number): string;
  /** That this very cell is the wrong one. If absent, the row's marked cells share it equally. */
  confidence?(row: number, column: number): number;
}

export const countsAsBlank = ({ missingValues }: Pick<Rule, 'missingValues'>, value: string): boolean =>
  isBlank(value) || missingValues.includes(value);

/** The rows of the mask whose value passes. Each distinct value is tested at most once. */
export function rowsWith(mask: Uint8Array, column: Column, test: (value: string) => boolean) {
  const [texts, codes] = [textsOf(column), column.codes];
  const passes = new Int8Array(texts.length).fill(-1);
  const kept = new Uint8Array(mask.length);
  for (let row = 0; row < mask.length; row++) {
    if (!mask[row]) continue;
    const code = codes[row];
    if (passes[code] < 0) passes[code] = Number(test(texts.at(code)));
    kept[row] = passes[code];
  }
  return kept;
}

export function rowsWhere(mask: Uint8Array, test: (row: number) => boolean): Uint8Array {
  const kept = new Uint8Array(mask.length);
  for (let row = 0; row < mask.length; row++) if (mask[row] && test(row)) kept[row] = 1;
  return kept;
}

export function rowsMeeting(rule: Rule, { rowCount, present, column }: Columns): Uint8Array {
  const meeting = filterRows(rule.where, rowCount, column);
  return present ? meeting.map((meets, row) => meets & present[row]) : meeting;
}

/** The rows of the mask with no blank in these columns. */
export function filledRows(rule: Rule, mask: Uint8Array, columns: readonly Column[]): Uint8Array {
  const kept = mask.slice();
  for (const column of columns) {
    const [texts, codes] = [textsOf(column), column.codes];
    const isFilled = new Uint8Array(texts.length).fill(1);
    let code = 0;
    for (const { bytes, starts, length } of texts.parts()) {
      for (let place = 0; place < length; place++, code++) {
        const first = starts[place] < starts[place + 1] ? bytes[starts[place]] : 0;
        const startsVisibly = first > 0x20 && first < 0x80;
        if (!startsVisibly && isBlank(texts.at(code))) isFilled[code] = 0;
      }
    }
    for (const missing of rule.missingValues.map((value) => texts.codeOf(value)))
      if (missing >= 0) isFilled[missing] = 0;
    for (let row = 0; row < kept.length; row++) kept[row] &= isFilled[codes[row]];
  }
  return kept;
}
