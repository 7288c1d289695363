import type { RuleKind, StringRule } from './string-rule';

/** Rules are tried on every value of a column, and most values are right: looking is far cheaper than rewriting. */
const MAY_NOT_BE_TITLE = /(?:^|[^A-Za-z'])[a-z]|[A-Za-z'][A-Z]|[^\0-\x7f]/;
const UNTIDY_SPACE = /[^\S ]| {2}/;

export const titleCase = (text: string): string =>
  MAY_NOT_BE_TITLE.test(text)
    ? text.toLowerCase().replace(/(?<![\p{L}'’])\p{L}/gu, (letter) => letter.toUpperCase())
    : text;

export const CASES = {
  lower: { title: 'Change to small letters', apply: (text: string) => text.toLowerCase() },
  upper: { title: 'Change to capitals', apply: (text: string) => text.toUpperCase() },
  title: { title: 'Capitalise each word', apply: titleCase },
  sentence: {
    title: 'Capitalise the first word only',
    apply: (text: string) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase(),
  },
};

/** What the bytes 0x80 to 0x9F are in Windows-1252. The rest of it is Latin-1. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const UTF8_LEAD_BYTE = /[\xc2-\xf4]/;

/** "CafÃ©" was "Café" in UTF-8, read as if each byte were a character. */
export function decodeMisreadUtf8(text: string): string | undefined {
  if (!UTF8_LEAD_BYTE.test(text)) return undefined;
  const bytes = Array.from(text, (character) => {
    const at = WINDOWS_1252.indexOf(character);
    return at < 0 ? character.charCodeAt(0) : 0x80 + at;
  });
  const decoded = bytes.every((byte) => byte <= 0xff)
    ? new TextDecoder().decode(Uint8Array.from(bytes))
    : '\ufffd';
  return decoded.includes('\ufffd') ? undefined : decoded;
}

function fixedRules(rewrites: Record<string, StringRule['apply']>, isPortable = false): RuleKind {
  const rules = Object.entries(rewrites).map(([title, apply]) => ({ key: title, title, apply, isPortable }));
  return () => rules;
}

export const tidyingRules = fixedRules({
  'Remove spaces at the ends': (text) => text.trim(),
  'Tidy the spaces': (text) => (UNTIDY_SPACE.test(text) ? text.replace(/\s+/g, ' ') : text).trim(),
  ...Object.fromEntries(Object.values(CASES).map(({ title, apply }) => [title, apply])),
});

const damageRules = fixedRules(
  {
    'Keep only plain ASCII characters': (text) => text.normalize('NFD').replace(/[^\0-\x7f]/g, ''),
    'Mend characters read in the wrong encoding': decodeMisreadUtf8,
  },
  true,
);

const MAY_BE_DAMAGE = /[^\0-\x7f\p{Sc}°]/u;

/** Dropping a currency or degree sign is no reason to strip the accents from another column's names. */
export const encodingRules: RuleKind = (wrong, right) =>
  MAY_BE_DAMAGE.test(wrong) ? damageRules(wrong, right) : [];
