import { tableFromRows } from '@emend/table';
import type { Ruler } from '@emend/table/explore';
import { memoWeakly, openFormat, rulerOf, type Sample, sampleOf, type TypeName } from '@emend/values';
import type { Reading } from './schema/where';

const EXAMPLES_TRIED = 40;

async function openRuler(type: TypeName, sample: Sample): Promise<Ruler | undefined> {
  const format = (await openFormat(type, sample))();
  return format && rulerOf(format, sample, JSON.stringify([type, sample]));
}

export const rulerFor = memoWeakly(({ type, header = '', like }: Reading) =>
  openRuler(
    type,
    sampleOf(
      header,
      tableFromRows(
        [header],
        like.map((value) => [value]),
      ).columns[0],
    ),
  ),
);

/**
 * For a range on a typed column: what makes a step measure `values` as the grid does, which goes by `sample`. One
 * example mostly does, and otherwise it is the whole sample. Undefined for a type with no scale.
 */
export async function readingOf(
  type: TypeName,
  sample: Sample,
  values: readonly string[] = sample.values.map(({ text }) => text),
): Promise<Reading | undefined> {
  const wanted = await openRuler(type, sample);
  if (!wanted) return undefined;
  const measures = values.map(wanted.measure);
  for (const { text } of sample.values.slice(0, EXAMPLES_TRIED)) {
    for (const reading of [
      { type, like: [text] },
      { type, header: sample.header, like: [text] },
    ]) {
      const ruler = await rulerFor(reading);
      if (values.every((value, at) => Object.is(ruler?.measure(value), measures[at]))) return reading;
    }
  }
  return {
    type,
    header: sample.header,
    like: sample.values.flatMap(({ text, count }) => Array(count).fill(text)),
  };
}
