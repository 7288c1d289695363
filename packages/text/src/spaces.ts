/** Marks with no width, which say nothing. The joiners are not among them: emoji and some scripts need those. */
const UNSEEN = /[\u00ad\u200b\u2060\ufeff]/g;
const SPACES = /[^\S\r\n]+/g;
const MAY_BE_STRAY = /^\s|\s$| {2}|[^\S ]|[\u00ad\u200b\u2060]/;

/** No space at either end, one plain space between words, and no unseen marks. Line breaks within the text stay. */
export const tidySpaces = (text: string): string =>
  MAY_BE_STRAY.test(text) ? text.replace(UNSEEN, '').replace(SPACES, ' ').trim() : text;
