import {
  CASES,
  decodeMisreadUtf8,
  isNullInWords,
  isPlainlyTidy,
  isSpreadsheetError,
  tidySpaces,
} from '@emend/text';
import type { ColumnFormat, Restyled } from '@emend/values';
import type { Example } from '../lessons/example';
import type { Lexicon } from '../values/lexicon';
import type { Spacing } from '../values/spacing';
import type { Value } from '../values/value';
import { type Claim, claim, NO_CLAIMS } from './claim';
import { caseOf, type Families } from './families';

// Claims that a value is only written badly. Each number is a chance before any label.

const PRIOR = {
  spaces: 0.98,
  encoding: 0.95,
  lineBreak: 0.5,
  /** "NASCAR" is meant so, and only a label can say that the column's capitals are not. */
  case: 0.35,
  errorValue: 0.85,
  /** "n/a" may say more than a blank does, so it is only suggested. "None" may be an answer. */
  null: 0.7,
  nullInWords: 0.15,
  chosenStyle: 0.99,
};
/** Readings that are more doubtful than this keep a record of their own. */
const MAX_DOUBT = 0.1;
/** A text that the type cannot read, in more rows than this, is probably a remark: "still open". */
const MAX_ACCIDENTS = 5;
/** Only letters, with a word too long to be initials. */
const LONG_WORDS = /^(?=.*\p{L}{6})[\p{L} '’-]+$/u;
const PLAINLY_MIXED = /[A-Z][a-z]/;
/** A carriage return by itself is a line break to some programs and nothing to others. */
const LONE_RETURN = /\r(?!\n)/g;

/** Claims that labels cannot change, the fullest first. */
export function plainTidyings(text: string, spacing: Pick<Spacing, 'tidy'>): readonly Claim[] {
  const tidy = spacing.tidy(text);
  if (tidy === text && isPlainlyTidy(text)) return NO_CLAIMS;
  const claims: Claim[] = [];
  const decoded = decodeMisreadUtf8(text);
  if (decoded !== undefined) claims.push(claim('encoding', spacing.tidy(decoded), PRIOR.encoding));
  const joined = tidy.includes('\r') ? tidySpaces(tidy.replace(LONE_RETURN, ' ')) : tidy;
  if (joined !== tidy) claims.push(claim('lineBreak', joined, PRIOR.lineBreak));
  if (tidy !== text) claims.push(claim('spaces', tidy, PRIOR.spaces));
  return claims;
}

/** "AUBURN" among capitalised names, though no row has "Auburn". */
export function caseClaim(text: string, families: Families): Claim | undefined {
  const { commonCase } = families;
  if (!commonCase || PLAINLY_MIXED.test(text)) return undefined;
  const own = caseOf(text);
  if (own === commonCase || own === 'mixed' || !LONG_WORDS.test(text)) return undefined;
  if ((families.of({ code: -1, text })?.spellings.length ?? 1) > 1) return undefined;
  return claim(
    'case',
    CASES[commonCase === 'mixed' ? 'title' : commonCase].apply(tidySpaces(text)),
    PRIOR.case,
  );
}

/** How the column says "no value": as its labels correct nulls, or else as most of its nulls do. */
export function houseNull(lexicon: Lexicon, examples: readonly Example[]): string {
  const taught = examples.findLast(({ value, truth }) => value.isNull && truth?.isNull && !truth.is(value));
  return taught?.truth?.text ?? lexicon.profile.usualNull;
}

export function nullClaim({ text }: Value, house: string, isTyped: boolean): Claim | undefined {
  if (tidySpaces(text) === house || tidySpaces(text) === '') return undefined;
  if (isSpreadsheetError(text)) return claim('errorValue', house, PRIOR.errorValue);
  const isDoubtful = isNullInWords(house) || (isNullInWords(text) && !isTyped);
  return claim('null', house, isDoubtful ? PRIOR.nullInWords : PRIOR.null);
}

/** A style that most rows have is the house's. One that merely leads may be one of several that are all welcome. */
const stylePrior = ({ share }: ColumnFormat) => (share >= 0.6 ? 0.97 : share >= 0.35 ? 0.7 : 0.45);

/** The fewer values a type cannot read, the likelier each is to be a mistake. */
const unreadablePrior = ({ coverage }: ColumnFormat, { count }: Value) =>
  count > MAX_ACCIDENTS ? 0.3 : coverage >= 0.95 ? 0.7 : 0.5;

/** `restyled` is what the format makes of the value, and `isChosen` if a person set its style. */
export function formatClaim(
  value: Value,
  restyled: Restyled | undefined,
  format: ColumnFormat,
  isChosen: boolean,
): Claim | undefined {
  const { text } = value;
  if (!restyled) return claim('unreadable', undefined, unreadablePrior(format, value));
  if (restyled.text === text || restyled.text === tidySpaces(text)) return undefined;
  const prior = isChosen ? PRIOR.chosenStyle : stylePrior(format);
  return claim(
    restyled.doubt > MAX_DOUBT ? 'guessedFormat' : 'format',
    restyled.text,
    prior,
    1 - restyled.doubt,
  );
}
