import type { Survey } from './survey';
import type { Correction } from './value-type';

export interface HouseStyle {
  readonly style: unknown;
  /** The share of the readable rows that are written in it already. */
  readonly share: number;
  /** Whether a person gave it. */
  readonly isChosen: boolean;
  /** Whether a text is in a style that the sample and the labels fit as well: "999" is in both "1,00,000" and "100,000". */
  isRivalledBy(text: string, meaning: unknown): boolean;
}

/**
 * The style that gives most of the labelled cells their right values and, of those, the one that most rows have. If a
 * person has given an `example`, only its styles are in the running. Undefined if there is none.
 */
export function findHouseStyle(
  survey: Survey,
  corrections: readonly Correction[],
  example: string | undefined,
): HouseStyle | undefined {
  const { notation } = survey;
  const lessons = corrections.flatMap(({ value, truth }) => {
    const reading = value === '' || truth === '' ? undefined : notation.read(value);
    return reading ? [{ meaning: reading.meaning, truth }] : [];
  });
  // A label that changes a value's meaning says nothing of style.
  const taught = lessons.flatMap(({ meaning, truth }) =>
    [...survey.stylesOf(truth)].filter(([, style]) => notation.print(meaning, style) === truth),
  );
  const styles =
    example === undefined ? new Map([...taught, ...survey.commonStyles()]) : survey.stylesOf(example);

  const missesOf = (style: unknown) =>
    lessons.filter(({ meaning, truth }) => notation.print(meaning, style) !== truth).length;

  let best: { style: unknown; share: number; misses: number } | undefined;
  for (const [key, style] of styles) {
    const misses = missesOf(style);
    if (best && misses > best.misses) continue;
    const floor = misses === best?.misses ? best.share : -1;
    const share = survey.shareIn(key, style, floor);
    if (share > floor) best = { style, share, misses };
  }
  if (!best) return undefined;

  const { style, share, misses } = best;
  const isRivalledBy = (text: string, meaning: unknown) =>
    [...survey.stylesOf(text)].some(
      ([key, other]) =>
        survey.shareIn(key, other, share - 1e-9) >= share &&
        notation.print(meaning, other) === text &&
        missesOf(other) <= misses,
    );
  return { style, share, isChosen: example !== undefined, isRivalledBy };
}
