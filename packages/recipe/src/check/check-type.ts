import { type Column, textsOf } from '@emend/table';
import { isNull, isSpreadsheetError, quote, tidySpaces } from '@emend/text';
import { sampleOf, TYPE_TITLES } from '@emend/values';
import { open } from '../formats';
import type { Recipe } from '../schema';

export type ColumnType = Recipe['types'][number];

/**
 * Gives, for the code of a column's value, why it is not of the type or not in its style, if it is not. A value that
 * says "no value" is of any type. Throws a StepError if the type cannot be written in the style.
 */
export async function typeFaults({ column: title, type, style }: ColumnType, column: Column) {
  const texts = textsOf(column);
  if (type === 'text') return () => undefined;
  const sample = sampleOf(title, column);
  // However unlike it the column is, the style must be read.
  const own = style ? [{ text: tidySpaces(style), count: 1 }] : [];
  const values = [...own, ...sample.values.filter(({ text }) => text !== own[0]?.text)];
  const format = await open(type, { ...sample, values }, style || undefined);
  return (code: number) => {
    const value = texts.at(code);
    if (isNull(value) && !isSpreadsheetError(value)) return undefined;
    const restyled = format?.restyle(value);
    if (!restyled) return `${quote(value)} cannot be read as the type “${TYPE_TITLES[type]}”`;
    return style && restyled.text !== value
      ? `${quote(value)} is not written like ${quote(style)}`
      : undefined;
  };
}
