import type { Survey } from './survey';
import type { Correction } from './value-type';

export interface HouseStyle {
  readonly style: unknown;
  /** The share of the readable rows that are written in it already. */
  readonly share: number;
  /** Whether a person gave it. */
  readonly isChosen: boolean;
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

  let best: HouseStyle | undefined;
  let mostExplained = -1;
  for (const [key, style] of styles) {
    let explained = lessons.length;
    for (const { meaning, truth } of lessons) {
      if (notation.print(meaning, style) !== truth && --explained < mostExplained) break;
    }
    if (explained < mostExplained) continue;
    const floor = explained === mostExplained && best ? best.share : -1;
    const share = survey.shareIn(key, style, floor);
    if (share > floor) [best, mostExplained] = [{ style, share, isChosen: example !== undefined }, explained];
  }
  return best;
}
