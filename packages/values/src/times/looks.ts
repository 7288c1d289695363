const NUMERIC = String.raw`\d{1,4}[-/.年년] ?\d\d?[-/.月월] ?\d{1,4}|(?:19|20)\d\d[01]\d[0-3]\d`;
const NAME_SECOND = String.raw`\d\d?(?:\D{0,6}[-/ ])?[^\d\s]{3,12}(?: del?)?[-/ ]?\d\d(?:\d\d)?`;
const NAME_FIRST = String.raw`[^\d\s]{3,10} \d\d?\D{1,4}\d\d(?:\d\d)?`;
const DATE = String.raw`^(?:[^\d\s]{2,14} (?:den )?)?(?:${NUMERIC}|${NAME_SECOND}|${NAME_FIRST})`;

/** Loose and quick tests, which know no month's name. */
export const LIKE_DATE = new RegExp(`${DATE}(?:$|[ ,T日일.(])`);
export const LIKE_TIMESTAMP = new RegExp(String.raw`${DATE}\D{1,8}\d\d?(?:[:.h時]\d| ?[ap]\.?m)`, 'i');
