import type { Sample } from './sample';
import type { Correction, Notation } from './value-type';

/** Enough values to meet every style that could be the commonest. */
const MAX_VALUES_ASKED = 40;

const distinct = (styles: readonly unknown[]) => [
  ...new Map(styles.map((style) => [JSON.stringify(style), style])).values(),
];

function restyled(notation: Notation, text: string, style: unknown): string | undefined {
  const reading = notation.read(text);
  return reading && notation.print(reading.meaning, style);
}

/** The share of the readable rows that are written in a style already. */
export function shareIn(notation: Notation, { values }: Sample, style: unknown): number {
  let [written, readable] = [0, 0];
  for (const { text, count } of values) {
    const reading = notation.read(text);
    if (!reading) continue;
    readable += count;
    if (notation.print(reading.meaning, style) === text) written += count;
  }
  return readable === 0 ? 0 : written / readable;
}

/**
 * The style that gives most of the labelled cells their right values and, of those, the one that most rows have. If a
 * person has given an `example`, only its styles are in the running. Undefined if there is none.
 */
export function findHouseStyle(
  notation: Notation,
  sample: Sample,
  corrections: readonly Correction[],
  example: string | undefined,
): unknown {
  const commonest = sample.values.toSorted((a, b) => b.count - a.count).slice(0, MAX_VALUES_ASKED);
  const texts =
    example === undefined
      ? [...corrections.map(({ truth }) => truth), ...commonest.map(({ text }) => text)]
      : [example];
  let best: unknown;
  let bestScore = -1;
  for (const style of distinct(texts.flatMap((text) => (text === '' ? [] : notation.stylesOf(text))))) {
    const explained = corrections.filter(({ value, truth }) => restyled(notation, value, style) === truth);
    if (explained.length + 1 <= bestScore) continue;
    const score = explained.length + shareIn(notation, sample, style);
    if (score > bestScore) [best, bestScore] = [style, score];
  }
  return best;
}
