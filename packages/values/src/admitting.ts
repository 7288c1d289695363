import { memoWeakly } from './memo';
import type { Correction, Notation } from './value-type';

type NotationFinder = (corrections: readonly Correction[]) => Notation;

const ADMITTED = Symbol('admitted');

/** The same notations, but they also take the texts that match `pattern` as right, and leave them as they are. */
export function admitting(pattern: RegExp, notationFor: NotationFinder): NotationFinder {
  const widened = memoWeakly(
    (notation: Notation): Notation => ({
      read: (text) => (pattern.test(text) ? { meaning: ADMITTED } : notation.read(text)),
      stylesOf: (text) => notation.stylesOf(text),
      print: (meaning, style) => (meaning === ADMITTED ? undefined : notation.print(meaning, style)),
      doubtOf: notation.doubtOf?.bind(notation),
      measure: (meaning) => (meaning === ADMITTED ? Number.NaN : (notation.measure?.(meaning) ?? Number.NaN)),
    }),
  );
  return (corrections) => widened(notationFor(corrections));
}
