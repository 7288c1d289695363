import { surpriseOf } from '../text/character-model';
import { nearCodes } from '../text/deletion-index';
import { similarity } from '../text/similarity';
import type { Lexicon, Value } from './lexicon';

const MAX_NEAR = 3;
/** A value is only taken for a spoiled copy of one that is this many times as frequent. */
const DOMINANCE = 3;
const MAX_LENGTH_CHANGE = 3;
const MIN_SIMILARITY = 1;
/** Between two values that are as similar, the more frequent wins. */
const FREQUENCY_WEIGHT = 0.1;

/** Commoner values within about one edit. */
function nearValues(lexicon: Lexicon, value: Value): Value[] {
  const near: Value[] = [];
  for (const code of nearCodes(lexicon.profile.deletions, value.text)) {
    if (lexicon.profile.counts[code] <= value.count) continue;
    const other = lexicon.at(code);
    if (other.logP - value.logPWithoutSelf > 1) near.push(other);
  }
  return near.length > MAX_NEAR ? near.sort((a, b) => b.count - a.count).slice(0, MAX_NEAR) : near;
}

/** Reaches values that are scrambled or in another case, which no single edit does. */
function mostSimilarFrequent(
  { profile: { frequent, counts }, texts }: Lexicon,
  { text, count }: Value,
): number {
  let best = -1;
  let bestScore = MIN_SIMILARITY;
  for (const code of frequent) {
    if (counts[code] < DOMINANCE * count) break;
    if (Math.abs(texts[code].length - text.length) > MAX_LENGTH_CHANGE) continue;
    const likeness = similarity(texts[code], text);
    if (likeness <= bestScore) continue;
    const score = likeness + FREQUENCY_WEIGHT * Math.log(counts[code] / counts[frequent[0]]);
    if (score > bestScore) {
      best = code;
      bestScore = score;
    }
  }
  return best;
}

const RESPELL = { maxCount: 2, minRarity: 1.5, minLength: 4, maxLength: 47, minGain: 3, deletionCost: 2 };

/** For a value with no relative in the column: the deletion or swap that best mends its most surprising spot. */
function respell({ profile }: Lexicon, { text, code, count }: Value): string | undefined {
  const { characters, rarity, spellingLogP } = profile;
  const { maxCount, minRarity, minLength, maxLength, minGain, deletionCost } = RESPELL;
  if (count > maxCount || rarity.character[code] <= minRarity) return undefined;
  if (text.length < minLength || text.length > maxLength) return undefined;
  const { peakAt } = surpriseOf(characters, text);
  let best: string | undefined;
  let bestLogP = spellingLogP[code] + minGain;
  for (let at = Math.max(0, peakAt - 2); at <= Math.min(peakAt, text.length - 1); at++) {
    const head = text.slice(0, at);
    for (const spelling of [
      head + text.slice(at + 1),
      head + text.charAt(at + 1) + text[at] + text.slice(at + 2),
    ]) {
      const logP = surpriseOf(characters, spelling).logP - (spelling.length < text.length ? deletionCost : 0);
      if (logP > bestLogP && spelling.isWellFormed()) {
        best = spelling;
        bestLogP = logP;
      }
    }
  }
  return best;
}

/** What a cell's value may have been meant to be, whatever the rest of its row. */
export function neighboursOf(lexicon: Lexicon, value: Value): readonly Value[] {
  if (value.neighbours) return value.neighbours;
  const neighbours = value.isNull ? [] : nearValues(lexicon, value);
  const add = (code: number) =>
    neighbours.some((other) => other.code === code) || neighbours.push(lexicon.at(code));
  if (!value.isNull) {
    const similar = mostSimilarFrequent(lexicon, value);
    if (similar >= 0) add(similar);
    const respelled = neighbours.length === 0 && respell(lexicon, value);
    if (respelled) neighbours.push(lexicon.of(respelled));
  }
  const { usual, counts } = lexicon.profile;
  if (usual !== undefined && counts[usual] > DOMINANCE * value.count) add(usual);
  value.neighbours = neighbours;
  return neighbours;
}
