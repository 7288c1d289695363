const NOT_PLAIN = /[^ -~]/;
/** Only Latin, Greek and Cyrillic accents: in other scripts a mark makes another letter. */
const ACCENTS = /[\u0300-\u036f]/g;
/** The Latin letters that Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};
const STROKED = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

/** Letters with a stroke keep it: "Łódź" is "Łodz". */
export const unaccented = (text: string): string => text.normalize('NFKD').replace(ACCENTS, '');

/** In small letters, and without accents: "Łódź" is "lodz". */
export function foldLetters(text: string): string {
  if (!NOT_PLAIN.test(text)) return text.toLowerCase();
  return unaccented(text)
    .toLowerCase()
    .replace(STROKED, (letter) => PLAIN_LETTERS[letter]);
}

/** A number with its sign and inner marks; a run of letters; or a symbol that says something, as in "A-" and "C#". */
const WORD =
  /(?:(?<!\S)-)?(?:(?<![\p{L}\p{Nd}])\.)?\p{Nd}+(?:[^\p{L}\p{Nd}]\p{Nd}+)*|[\p{L}\p{M}]+|[\p{S}#%*@&]|-$/gu;
const DASHES = /[‐‑–—−]/g;
const APOSTROPHES = /['’`´ʼ]/g;
/** Most names, which need none of the above. */
const ONLY_LETTERS = /^[A-Za-z ,.]*$/;

/** A text's words, folded, without the punctuation between them. */
export const wordsOf = (text: string): string[] =>
  ONLY_LETTERS.test(text)
    ? (text.toLowerCase().match(/[a-z]+/g) ?? [])
    : (foldLetters(text.replace(APOSTROPHES, '').replace(DASHES, '-')).match(WORD) ?? []).map((word) =>
        word === '&' ? 'and' : word,
      );

/** Most names and addresses. Of their spaces, only one between digits says anything. */
const PLAIN_WORDS = /^[A-Za-z\d]+(?: [A-Za-z\d]+)*$/;
const IDLE_SPACE = / (?:(?!\d)|(?<!\d ))/g;

/** The same for texts that differ only in spaces, case, accents and punctuation. Empty if there is nothing else. */
export const variantKey = (text: string): string =>
  PLAIN_WORDS.test(text)
    ? text.toLowerCase().replace(IDLE_SPACE, '')
    : wordsOf(text).reduce(
        (key, word) => (/^\p{Nd}/u.test(word) && /\p{Nd}$/u.test(key) ? `${key} ${word}` : key + word),
        '',
      );
