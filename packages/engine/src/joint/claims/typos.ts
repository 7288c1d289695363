import { editScript, foldLetters } from '@emend/text';
import type { Value } from '../values/lexicon';
import { neighboursOf } from '../values/neighbours';
import type { ColumnWorkspace } from '../workspace';
import { type Claim, claim } from './claim';

/** A column is a closed list if it so seldom has a new value. */
const MAX_NOVELTY = 0.05;
const MAX_COUNT = 2;
const MIN_RATIO = 10;
const MIN_LENGTH = 5;
/** Swapped letters, or a dictionary word gone wrong, seldom make another name. Any other slip may: Sousa and Souza. */
const PRIOR = { plain: 0.95, name: 0.5, misspelling: 0.3 };

/** In a closed list, a lone value that is one slip from just one common value, and is no word itself. */
function nearMiss({ lexicon, knowledge }: ColumnWorkspace, value: Value): Claim | undefined {
  const { text, count } = value;
  if (count > MAX_COUNT || lexicon.profile.novelty > MAX_NOVELTY || text.length < MIN_LENGTH)
    return undefined;
  if (knowledge.isStrict || knowledge.type === 'person' || /\d/.test(text)) return undefined;
  const slipsTo = (meant: Value) => editScript(foldLetters(meant.text), foldLetters(text), 1) ?? [];
  const [meant, ...others] = neighboursOf(lexicon, value).filter(
    (near) => near.count > 0 && slipsTo(near).length === 1,
  );
  if (!meant || others.length > 0 || meant.count < MIN_RATIO * count) return undefined;
  const [{ from, to }] = slipsTo(meant);
  if (!/^\p{L}+$/u.test(from + to) || knowledge.isOtherWord(text, meant.text)) return undefined;
  const isPlain = from.length === 2 || knowledge.isOtherWord(meant.text, text);
  return claim('typo', meant.text, isPlain ? PRIOR.plain : PRIOR.name);
}

/** Typos that need no label to be believed. The weighed explanations find the rest. */
export function typoClaims(kept: ColumnWorkspace, value: Value): Claim[] {
  const typo = nearMiss(kept, value);
  if (typo) return [typo];
  const mended = kept.knowledge.mendSpelling(value);
  if (mended === undefined) return [];
  // Whether or not the dictionary has the word that was meant, the value deserves a look.
  return [
    claim('misspelling', mended, PRIOR.misspelling),
    claim('oddWord', undefined, PRIOR.misspelling, 1, mended),
  ];
}
