/** Marks with no width, which say nothing. The joiners are not among them: emoji and some scripts need those. */
const UNSEEN = /[\u00ad\u200b\u2060\ufeff]/g;
const SPACES = /[^\S\r\n]+/g;
const SPACE = 32;

/** Printable ASCII with single spaces between its words, as nearly all values are. A pattern takes far longer to say so. */
export function isPlainlyTidy(text: string): boolean {
  let previous = SPACE;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit > 126 || unit < SPACE || (unit === SPACE && previous === SPACE)) return false;
    previous = unit;
  }
  return previous !== SPACE;
}

/** No space at either end, one plain space between words, and no unseen marks. Line breaks within the text stay. */
export const tidySpaces = (text: string): string =>
  isPlainlyTidy(text) ? text : text.replace(UNSEEN, '').replace(SPACES, ' ').trim();
