import { Tally } from '../evidence/tally';

/**
 * The spaces that a column puts between digits, and elsewhere: French numbers have ones that do not break. Values are
 * read after `tidySpaces` has made them plain, and printed with these again.
 */
export type Spacing = readonly [inNumber: string, elsewhere: string];

const UNBREAKING = /\S[\u00a0\u202f]\S/;
const IN_NUMBER = /(?<=\d)[ \u00a0\u202f](?=\d)/g;
const ELSEWHERE = /(?<=[^\s\d])[ \u00a0\u202f](?=\S)|(?<=\d)[ \u00a0\u202f](?=[^\s\d])/g;

/** Undefined where both are mostly the plain space. */
export function spacingOf(texts: readonly string[]): Spacing | undefined {
  if (!texts.some((text) => UNBREAKING.test(text))) return undefined;
  const [inNumber, elsewhere] = [IN_NUMBER, ELSEWHERE].map((place) => {
    const spaces = new Tally<string>();
    for (const space of texts.flatMap((text) => text.match(place) ?? [])) spaces.add(space);
    return spaces.top() ?? ' ';
  });
  return inNumber === ' ' && elsewhere === ' ' ? undefined : [inNumber, elsewhere];
}

export const respace = (text: string, spacing: Spacing | undefined): string =>
  spacing ? text.replace(IN_NUMBER, spacing[0]).replace(ELSEWHERE, spacing[1]) : text;
