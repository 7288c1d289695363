import { editScript, foldLetters, tidySpaces } from '@emend/text';
import { neighboursOf } from '../values/neighbours';
import type { Value } from '../values/value';
import type { ColumnWorkspace } from '../workspace';
import { type Claim, claim, NO_CLAIMS } from './claim';

/** A column is a closed list if it so seldom has a new value, and has so few in all. */
const CLOSED = { novelty: 0.05, values: 500 };
const MAX_COUNT = 2;
const MIN_RATIO = 10;
const MIN_LENGTH = 5;
/** Swapped letters, or a dictionary word gone wrong, seldom make another name. Any other edit may: Sousa and Souza. */
const PRIOR = { plain: 0.95, repeated: 0.75, name: 0.4, word: 0.6, misspelling: 0.3 };

/** The word of `text` in which an edit was made. */
const wordAt = (text: string, at: number) =>
  `${/\p{L}*$/u.exec(text.slice(0, at))}${/^\p{L}*/u.exec(text.slice(at))}`;

/** In a closed list, a rare value that is one edit from just one common value, and is no word itself. */
function nearMiss({ lexicon, knowledge }: ColumnWorkspace, value: Value): Claim | undefined {
  const { text, count } = value;
  const editsTo = (meant: Value) => editScript(foldLetters(meant.text), foldLetters(text), 1) ?? [];
  const [meant, ...others] = neighboursOf(lexicon, value).filter(
    (near) => near.count > 0 && editsTo(near).length === 1,
  );
  if (!meant || others.length > 0 || meant.count < MIN_RATIO * count) return undefined;
  const [{ at, from, to }] = editsTo(meant);
  if (!/^\p{L}+$/u.test(from + to) || wordAt(text, at).length < MIN_LENGTH) return undefined;
  if (knowledge.isOtherWord(text, meant.text)) return undefined;
  const isPlain = from.length === 2 || knowledge.isOtherWord(meant.text, text);
  if (count > MAX_COUNT) return isPlain ? claim('typo', meant.text, PRIOR.repeated) : undefined;
  return claim('typo', meant.text, isPlain ? PRIOR.plain : PRIOR.name);
}

/** A non-word that is one edit from a dictionary word which the column is full of. */
function wordMiss({ lexicon, knowledge }: ColumnWorkspace, value: Value): Claim | undefined {
  neighboursOf(lexicon, value);
  const { wordFix, text } = value;
  if (!wordFix || wordFix.gain < Math.log(MIN_RATIO) || wordFix.length < MIN_LENGTH) return undefined;
  const edit = editScript(wordFix.text, text, 1)?.[0];
  if (!edit || !knowledge.isOtherWord(wordFix.text, text) || knowledge.isOtherWord(text, wordFix.text))
    return undefined;
  // "Greene" and "Forrest" are names, but "Blcok" is none.
  const isName = knowledge.mayBeName(wordAt(text, edit.at)) && edit.from.length < 2;
  return isName ? undefined : claim('misspelling', tidySpaces(wordFix.text), PRIOR.word);
}

/** Typos that need no label to be believed. The weighed explanations find the rest. */
export function typoClaims(kept: ColumnWorkspace, value: Value): readonly Claim[] {
  const { isStrict, type } = kept.knowledge;
  if (isStrict || type === 'person') return NO_CLAIMS;
  const { profile, texts } = kept.lexicon;
  const isClosed = profile.novelty <= CLOSED.novelty && texts.length <= CLOSED.values;
  const typo =
    (isClosed ? nearMiss(kept, value) : undefined) ??
    (value.count > MAX_COUNT ? undefined : wordMiss(kept, value));
  if (typo) return [typo];
  const mended = kept.knowledge.mendSpelling(value);
  if (mended === undefined) return NO_CLAIMS;
  // Whether or not the dictionary has the word that was meant, the value deserves a look.
  return [
    claim('misspelling', mended, PRIOR.misspelling),
    claim('oddWord', undefined, PRIOR.misspelling, 1, mended),
  ];
}
