import type { ColumnFormat } from '@emend/values';
import type { Value } from '../values/lexicon';
import type { ColumnWorkspace } from '../workspace';
import { type Claim, NO_CLAIMS } from './claim';
import { formatClaim, plainTidyings } from './tidyings';
import { typoClaims } from './typos';

/** The claims that follow from a value and its column's format alone, the fullest first. */
export function ownClaims(
  kept: ColumnWorkspace,
  value: Value,
  format: ColumnFormat | undefined,
): readonly Claim[] {
  const { isStrict, isStyleChosen } = kept.knowledge;
  const { text } = value;
  if (value.isNull) return plainTidyings(text);
  const restyled = format?.restyle(text);
  // A style may have spaces of its own, such as the narrow ones in French numbers.
  if (isStrict && restyled?.text === text) return NO_CLAIMS;
  const typed = format && formatClaim(value, restyled, format, isStyleChosen);
  const claims = plainTidyings(text).concat(typoClaims(kept, value));
  if (typed?.text !== undefined) claims.unshift(typed);
  else if (typed && isStrict) claims.push(typed);
  return claims.length > 0 ? claims : NO_CLAIMS;
}
