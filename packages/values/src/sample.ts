import { type Column, isBlank, textsOf } from '@emend/table';
import { tidySpaces } from '@emend/text';
import type { Values } from './evidence/tally';
import { type Spacing, spacingOf } from './writing/house-spaces';

/** What a column's type and style are inferred from, in the same time at any size. */
export interface Sample {
  /** May hint at a type or a unit, but never decides alone. */
  readonly header: string;
  /** Without stray spaces, and with the sampled rows that hold each. Blanks are left out, but not "n/a". */
  readonly values: Values;
  /** The spaces that the values had, if those were mostly not plain. */
  readonly spacing?: Spacing;
}

const SAMPLE_ROWS = 300;
/** A longer text is no value of any type, and would make their patterns slow. */
export const MAX_LENGTH = 2000;

/** Filled rows at even steps. A sparse column is searched whole. */
export function sampleOf(header: string, column: Column): Sample {
  const texts = textsOf(column);
  const { codes } = column;
  const step = Math.max(1, codes.length / SAMPLE_ROWS);
  const counts = new Map<string, number>();
  const untidy: string[] = [];
  let blank = -1;
  for (let place = 0, row = 0; row < codes.length; row = Math.floor(++place * step)) {
    const end = Math.min(codes.length, Math.floor((place + 1) * step));
    for (; row < end && (codes[row] === blank || isBlank(texts.at(codes[row]))); row++) blank = codes[row];
    if (row === end) continue;
    untidy.push(texts.at(codes[row]).slice(0, MAX_LENGTH));
    const text = tidySpaces(untidy[untidy.length - 1]);
    if (text !== '') counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return {
    header,
    values: Array.from(counts, ([text, count]) => ({ text, count })),
    spacing: spacingOf(untidy),
  };
}
