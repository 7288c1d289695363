import { formOf, isLetter } from '@emend/text';
import type { Lexicon } from './lexicon';
import { rankOf } from './oddness';
import type { Value } from './value';

const MAX_COUNT = 2;
const LENGTH = { min: 3, max: 47 };
/** Only the more surprising fifth of a column is worth the search. */
const MIN_RARITY = 1.5;
/** In nats. A shorter text is likelier whatever it says, so a deletion must gain more. */
const MIN_GAIN = 3;
const DELETION_COST = 2;
/** A form is worth reaching if it is this many times as frequent as the value's own. */
const FORM_DOMINANCE = 20;
/** Scores this close differ only by rounding. */
const TIE = 1e-9;

export const edited = (text: string, at: number, isSwap: boolean) =>
  text.slice(0, at) + (isSwap ? text[at + 1] + text[at] + text.slice(at + 2) : text.slice(at + 1));

/** Whether this character and the next are letters of one case, so that no edit of them changes the form. */
export function isWithinWord(text: string, at: number): boolean {
  if (at + 1 === text.length) return false;
  const unit = text.charCodeAt(at);
  const next = text.charCodeAt(at + 1);
  return isLetter(unit) && isLetter(next) && (unit & 32) === (next & 32);
}

/**
 * For a value with no relative in the column: the deletion or swap that makes it most like the others. It is looked
 * for around the most surprising character, and anywhere else that would give the value a usual form.
 */
export function respell(lexicon: Lexicon, value: Value): string | undefined {
  const { text, count, peakAt, formCount: ownFormCount } = value;
  if (count > MAX_COUNT || text.length < LENGTH.min || text.length > LENGTH.max) return undefined;
  if (lexicon.profile.rarity.character[value.characterRank] <= MIN_RARITY) return undefined;
  const isOddForm = FORM_DOMINANCE * ownFormCount < lexicon.topFormCount;
  // Among random digits some are the most surprising, but none is surprising enough.
  if (!isOddForm && value.characterRank < rankOf(MIN_GAIN)) return undefined;
  let best: string | undefined;
  let bestScore = MIN_GAIN;
  const last = isOddForm ? text.length - 1 : Math.min(peakAt, text.length - 1);
  for (let at = isOddForm ? 0 : Math.max(0, peakAt - 2); at <= last; at++) {
    const isAtPeak = at <= peakAt && at >= peakAt - 2;
    const mayChangeForm = isOddForm && !isWithinWord(text, at);
    if (!isAtPeak && !mayChangeForm) continue;
    for (let edit = 0; edit < (at + 1 < text.length ? 2 : 1); edit++) {
      const isSwap = edit === 1;
      const formGain = mayChangeForm
        ? Math.log(lexicon.formCount(formOf(edited(text, at, isSwap))) / ownFormCount)
        : 0;
      if (!isAtPeak && formGain < Math.log(FORM_DOMINANCE)) continue;
      const score = lexicon.speller.gainOf(text, at, isSwap) + formGain - (isSwap ? 0 : DELETION_COST);
      if (score <= bestScore + TIE) continue;
      const spelling = edited(text, at, isSwap);
      if (!spelling.isWellFormed()) continue;
      best = spelling;
      bestScore = score;
    }
  }
  return best;
}
