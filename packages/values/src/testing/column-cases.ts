import { expect, test } from 'vitest';
import type { TypeName } from '../settings';
import { type ColumnOptions, openColumn, verdictOn } from './open-column';

/** What it shows; the column's usual values, parted by " | "; and the verdict on each of its odd ones. */
type ColumnCase = readonly [
  title: string,
  usual: string,
  odd: Readonly<Record<string, string | null>>,
  options?: ColumnOptions,
];

/** Tests that each column is inferred to be of a type, that its usual values stay, and what becomes of the others. */
export function testColumns(type: TypeName, cases: readonly ColumnCase[]): void {
  test.each(cases.map((each) => [each[0], each] as const))('%s', async (_, [, usualTexts, odd, options]) => {
    const usual = usualTexts === '' ? [] : usualTexts.split(' | ');
    const oddTexts = Object.keys(odd);
    const copies = Math.ceil((6 * (oddTexts.length + 1)) / Math.max(1, usual.length));
    const format = await openColumn(
      [...Array.from({ length: copies }, () => usual).flat(), ...oddTexts],
      options,
    );
    expect(format.type).toBe(type);
    const verdicts = Object.fromEntries(
      [...usual, ...oddTexts].map((text) => [text, verdictOn(format, text)]),
    );
    expect(verdicts).toEqual({ ...Object.fromEntries(usual.map((text) => [text, text])), ...odd });
  });
}
