import { tidySpaces } from '@emend/text';
import type { ColumnFormat } from '@emend/values';
import { neighboursOf } from '../values/neighbours';
import type { Value } from '../values/value';
import type { ColumnWorkspace } from '../workspace';
import { type Claim, claim, NO_CLAIMS } from './claim';
import { caseClaim, formatClaim, plainTidyings } from './tidyings';
import { typoClaims } from './typos';

const EVEN_ODDS = 0.5;
const NO_MEANT_SPACES = { tidy: tidySpaces };

/** "8913" may have lost a leading zero. But if no row has "08913" and some have "84913", it may have lost another digit. */
function mayHaveLostAnother({ lexicon }: ColumnWorkspace, value: Value, padded: string): boolean {
  if (padded !== `0${value.text}` || lexicon.countOf(padded) > 0) return false;
  return neighboursOf(lexicon, value).some(({ text, count }) => count > 0 && text.length === padded.length);
}

/** The claims that follow from a value and its column's format alone, the fullest first. */
export function ownClaims(
  kept: ColumnWorkspace,
  value: Value,
  format: ColumnFormat | undefined,
): readonly Claim[] {
  const { isStrict, isStyleChosen, spacing } = kept.knowledge;
  const { text } = value;
  if (value.isNull) return plainTidyings(text, spacing);
  const restyled = format?.restyle(text);
  // A style may have spaces of its own, such as the narrow ones in French numbers.
  if (isStrict && restyled?.text === text) return NO_CLAIMS;
  const typed = format && formatClaim(value, restyled, format, isStyleChosen);
  // Where a type reads the value, its style says which spaces are meant.
  const tidyings = plainTidyings(text, isStrict && restyled ? NO_MEANT_SPACES : spacing);
  const typos = typoClaims(kept, value);
  const recased = isStrict || typed?.text !== undefined ? undefined : caseClaim(text, kept.families);
  if (!typed && !recased && typos.length === 0) return tidyings;
  const claims = tidyings.concat(typos);
  if (recased) claims.unshift(recased);
  if (typed?.text !== undefined)
    claims.unshift(
      mayHaveLostAnother(kept, value, typed.text) ? claim('guessedFormat', typed.text, EVEN_ODDS) : typed,
    );
  else if (typed && isStrict) claims.push(typed);
  return claims.length > 0 ? claims : NO_CLAIMS;
}
