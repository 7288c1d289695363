import type { Texts } from '@emend/table';
import { forEachBit } from '@emend/table/bit-set';
import { isNull, isSpreadsheetError, tidySpaces } from '@emend/text';
import type { Sample, TypeName } from '@emend/values';

export interface Nulls {
  /** A bit for each code that stands for no value. */
  readonly nulls: Uint32Array;
  readonly nullCount: number;
  /** How most of them are written. */
  readonly usualNull: string;
}

/** Among other pairs of capitals, "NA" is Namibia or North America. */
function hasTwoLetterCodes({ values }: Sample, type: TypeName): boolean {
  const others = values.filter(({ text }) => !isNull(text));
  const rows = (some: typeof values) => some.reduce((sum, { count }) => sum + count, 0);
  const codes = others.filter(({ text }) => /^[A-Z]{2}$/.test(text));
  return type !== 'state' && codes.length > 1 && rows(codes) > rows(others) / 2;
}

/** Tells the texts that stand for no value in a column. */
export function nullTest(sample: Sample, type: TypeName): (text: string) => boolean {
  return hasTwoLetterCodes(sample, type)
    ? (text) => isNull(text) && text.trim().toUpperCase() !== 'NA'
    : isNull;
}

export function describeNulls(nulls: Uint32Array, values: Texts, counts: Uint32Array): Nulls {
  let [nullCount, usualNull, usualCount] = [0, '', 0];
  forEachBit(nulls, (code) => {
    nullCount += counts[code];
    if (counts[code] > usualCount && !isSpreadsheetError(values.at(code)))
      [usualNull, usualCount] = [tidySpaces(values.at(code)), counts[code]];
  });
  return { nulls, nullCount, usualNull };
}
