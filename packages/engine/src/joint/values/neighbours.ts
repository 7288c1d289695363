import { charactersOf, mostSimilarity, similarity } from '@emend/text';
import { includesValue } from '../context/row-context';
import { nearCodes } from '../text/deletion-index';
import type { Lexicon } from './lexicon';
import { edited, respell } from './respell';
import { NO_VALUES, type Value } from './value';

const MAX_NEAR = 4;
const SHORT = 4;
/** A value is only taken for a spoiled copy of one that is this many times as frequent. */
const DOMINANCE = 3;
const MAX_LENGTH_CHANGE = 3;
const MIN_SIMILARITY = 1;
/** Between two values that are as similar, the more frequent wins. */
const FREQUENCY_WEIGHT = 0.1;

/** Commoner values within about one edit. */
function nearValues(lexicon: Lexicon, value: Value): readonly Value[] {
  const { text } = value;
  let codes = nearCodes(lexicon.profile.deletions, text);
  // Short values crowd one another out of the index, so their swaps are looked up directly.
  for (let at = 1; at < text.length && text.length <= SHORT; at++) {
    const code = lexicon.texts.codeOf(edited(text, at - 1, true));
    if (code >= 0 && !codes.includes(code)) codes = [...codes, code];
  }
  let near = NO_VALUES;
  for (let at = 0; at < codes.length; at++) {
    if (lexicon.profile.counts[codes[at]] <= value.count) continue;
    const other = lexicon.at(codes[at]);
    if (other.logP - value.logPWithoutSelf > 1) near = withValue(near, other);
  }
  return near.length > MAX_NEAR ? near.toSorted((a, b) => b.count - a.count).slice(0, MAX_NEAR) : near;
}

/** Reaches values that are scrambled or in another case, which no single edit does. */
function mostSimilarFrequent(
  { profile: { frequent, counts }, frequentTexts, frequentCharacters }: Lexicon,
  { text, count }: Value,
): number {
  const characters = frequent.length > 0 ? charactersOf(text) : 0;
  let best = -1;
  let bestScore = MIN_SIMILARITY;
  for (let at = 0; at < frequent.length; at++) {
    const code = frequent[at];
    if (counts[code] < DOMINANCE * count) break;
    if (Math.abs(frequentTexts[at].length - text.length) > MAX_LENGTH_CHANGE) continue;
    if (mostSimilarity(text, characters, frequentTexts[at], frequentCharacters[at]) <= bestScore) continue;
    const likeness = similarity(frequentTexts[at], text);
    if (likeness <= bestScore) continue;
    const score = likeness + FREQUENCY_WEIGHT * Math.log(counts[code] / counts[frequent[0]]);
    if (score > bestScore) {
      best = code;
      bestScore = score;
    }
  }
  return best;
}

/** What a cell's value may have been meant to be, whatever the rest of its row. */
export function neighboursOf(lexicon: Lexicon, value: Value): readonly Value[] {
  if (value.neighbours) return value.neighbours;
  const found = value.isNull ? NO_VALUES : search(lexicon, value);
  const { usual, counts } = lexicon.profile;
  const isDominated = usual >= 0 && counts[usual] > DOMINANCE * value.count;
  value.neighbours = isDominated ? withValue(found, lexicon.at(usual)) : found;
  return value.neighbours;
}

/** Most values have no neighbour, and need no list of their own. */
function withValue(values: readonly Value[], value: Value): readonly Value[] {
  if (values.length === 0) return [value];
  return includesValue(values, value) ? values : [...values, value];
}

function search(lexicon: Lexicon, value: Value): readonly Value[] {
  let found = nearValues(lexicon, value);
  const similar = mostSimilarFrequent(lexicon, value);
  if (similar >= 0) found = withValue(found, lexicon.at(similar));
  const respelled = found.length > 0 ? undefined : respell(lexicon, value);
  if (respelled) found = [lexicon.of(respelled)];
  value.wordFix = value.count > 2 ? undefined : lexicon.vocabulary.mend(value.text);
  return value.wordFix ? withValue(found, lexicon.of(value.wordFix.text)) : found;
}
