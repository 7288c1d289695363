const PREVIEW_LENGTH = 200;
const HALF_A_CHARACTER = /\p{Surrogate}/u;

/** For lists, where one huge cell must not make a page huge. */
export const preview = (value: string): string =>
  value.length > PREVIEW_LENGTH ? `${value.slice(0, PREVIEW_LENGTH).replace(HALF_A_CHARACTER, '')}…` : value;

/** False for any preview that was cut short, and for a few that were not. */
export const isPreviewWhole = (text: string): boolean => text.length < PREVIEW_LENGTH;

const [MAX_SHARED_START, CONTEXT] = [100, 20];

/** Both sides of a change, cut short for a list. Long values lose a start that they share, or it might be all that showed. */
export function previewChange(before: string, after: string) {
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  const cut = (value: string) =>
    preview(
      start <= MAX_SHARED_START ? value : `…${value.slice(start - CONTEXT).replace(HALF_A_CHARACTER, '')}`,
    );
  return { before: cut(before), after: cut(after) };
}
