import { SURE } from '@emend/table';
import { isNull, quote, tidySpaces, visibleShapeOf } from '@emend/text';
import { type ColumnFormat, spacingOf, TYPE_TITLES } from '@emend/values';
import type { Failed } from './cells';
import { open } from './formats';
import type { StepOf } from './schema';

export type Style = Pick<StepOf<'style'>, 'type' | 'style' | 'examples' | 'except'>;

/** A column's right values outnumber its wrong ones, and types rely on that. */
const RIGHT_WEIGHT = 3;

/** The format of a column that holds only the style's own examples, so that it reads every file alike. */
async function formatOfStyle({ type, style, examples = [] }: Style): Promise<ColumnFormat | undefined> {
  const corrections = examples.map(([before, truth]) => ({ value: tidySpaces(before), truth }));
  const counts = new Map([[tidySpaces(style), RIGHT_WEIGHT]]);
  const add = (text: string, count: number) =>
    text !== '' && counts.set(text, (counts.get(text) ?? 0) + count);
  for (const { value, truth } of corrections) {
    add(tidySpaces(truth), RIGHT_WEIGHT);
    add(value, 1);
  }
  const values = Array.from(counts, ([text, count]) => ({ text, count }));
  const sample = { header: '', values, spacing: spacingOf([style]) };
  // Only to refuse a style that the type lacks. A format whose style is forced on it has no doubts about a change.
  await open(type, sample, style);
  return open(type, sample, undefined, [{ value: tidySpaces(style), truth: style }, ...corrections]);
}

/** Writes a value in the house style, or says why it is left for a person. Text only loses its stray spaces. */
export async function openStyle(style: Style): Promise<(value: string) => string | Failed> {
  const format = style.type === 'text' ? undefined : await formatOfStyle(style);
  const except = new Set(style.except);
  const unread = { reason: `This cannot be read as the type “${TYPE_TITLES[style.type]}”.` };
  return (value) => {
    const restyled = format ? format.restyle(value) : { text: tidySpaces(value), doubt: 0 };
    if (!restyled) return isNull(value) ? value : unread;
    const { text, doubt } = restyled;
    if (text === value) return value;
    if (1 - doubt < SURE) return { reason: `This may mean ${quote(text)}, but can be read in another way.` };
    if (except.size > 0 && except.has(visibleShapeOf(value)))
      return { reason: `This may mean ${quote(text)}, but some values of this shape were left as they are.` };
    return text;
  };
}
