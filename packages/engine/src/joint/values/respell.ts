import { formOf } from '@emend/text';
import { surpriseOf } from '../text/character-model';
import type { Lexicon, Value } from './lexicon';

const MAX_COUNT = 2;
const LENGTH = { min: 3, max: 47 };
/** Only the more surprising fifth of a column is worth the search. */
const MIN_RARITY = 1.5;
/** In nats. A shorter text is likelier whatever it says, so a deletion must gain more. */
const MIN_GAIN = 3;
const DELETION_COST = 2;
/** A form is worth reaching if it is this many times as frequent as the value's own. */
const FORM_DOMINANCE = 20;

/**
 * For a value with no relative in the column: the deletion or swap that makes it most like the others. It is looked
 * for around the most surprising character, and anywhere else that would give the value a usual form.
 */
export function respell(lexicon: Lexicon, { text, code, count }: Value): string | undefined {
  const { characters, rarity, spellingLogP, forms } = lexicon.profile;
  if (count > MAX_COUNT || text.length < LENGTH.min || text.length > LENGTH.max) return undefined;
  if (rarity.character[code] <= MIN_RARITY) return undefined;
  const ownFormCount = lexicon.formCount(forms[code]);
  const isOddForm = FORM_DOMINANCE * ownFormCount < lexicon.topFormCount;
  const { peakAt } = surpriseOf(characters, text);
  let best: string | undefined;
  let bestScore = spellingLogP[code] + MIN_GAIN;
  const consider = (spelling: string, isAtPeak: boolean) => {
    const formGain = isOddForm ? Math.log(lexicon.formCount(formOf(spelling)) / ownFormCount) : 0;
    if (!isAtPeak && formGain < Math.log(FORM_DOMINANCE)) return;
    const score =
      surpriseOf(characters, spelling).logP + formGain - (spelling.length < text.length ? DELETION_COST : 0);
    if (score > bestScore && spelling.isWellFormed()) [best, bestScore] = [spelling, score];
  };
  for (let at = 0; at < text.length; at++) {
    const isAtPeak = at <= peakAt && at >= peakAt - 2;
    if (!isAtPeak && !isOddForm) continue;
    const head = text.slice(0, at);
    consider(head + text.slice(at + 1), isAtPeak);
    if (at + 1 < text.length) consider(head + text[at + 1] + text[at] + text.slice(at + 2), isAtPeak);
  }
  return best;
}
