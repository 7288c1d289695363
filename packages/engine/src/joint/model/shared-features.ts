import { hasBit } from '@emend/table/bit-set';
import { clip } from '../../scales';
import { countNulls } from '../context/null-partners';
import type { BlameScores } from '../lessons/blame';
import type { Lessons } from '../lessons/lessons';
import { outlierScore } from '../values/oddness';
import type { Value } from '../values/value';
import { SHARED } from './features';

const AT = SHARED.places;

/** 1 if labelled cells with the same value in the same group were mostly wrong, and −1 if mostly right. */
function precedent({ examples, polls }: Lessons, row: number, value: Value): number {
  const { groups, blanks } = polls[0].determinant.grouping;
  if (hasBit(blanks, groups[row])) return 0;
  let balance = 0;
  for (const example of examples.values()) {
    if (example.value.code !== value.code || example.row === row || groups[example.row] !== groups[row])
      continue;
    if (example.verdict !== 'rejection') balance += example.verdict === 'wrong' ? 1 : -1;
  }
  return Math.sign(balance);
}

/** How wrong a cell looks, whatever it should be. Every one of `SHARED` is written. */
export function writeSharedFeatures(
  features: Float64Array,
  lessons: Lessons,
  row: number,
  value: Value,
  blame: BlameScores,
): void {
  const { kept, trust, polls } = lessons;
  const { rarity, numbers, novelty } = kept.lexicon.profile;
  const { code, count, look } = value;
  const rareValue = kept.lexicon.rarityOfCount(count);
  const filled = value.isNull ? 0 : 1;
  const isGrouped = polls.length > 0 && count > 1;

  features[AT.bias] = 1;
  features[AT.cleanTable] = lessons.cleanTable;
  features[AT.isNull] = 1 - filled;
  features[AT.rareNull] = (1 - filled) * rareValue;
  features[AT.nullCompany] = value.isNull ? Math.log(1 + countNulls(kept.nullPartners, row)) : 0;
  features[AT.valueBlame] = blame.value;
  features[AT.shapeBlame] = blame.shape;
  features[AT.characterBlame] = blame.character;
  features[AT.precedent] = isGrouped && blame.isLabelled ? precedent(lessons, row, value) : 0;
  features[AT.poorSource] = trust ? -clip(trust.merits[trust.sources[row]], 3) : 0;
  features[AT.rareShape] = filled * look.rareShape;
  features[AT.rareForm] = filled * look.rareForm;
  features[AT.rareSpelling] = filled * rarity.spelling[value.spellingRank];
  features[AT.rareCharacter] = filled * rarity.character[value.characterRank];
  features[AT.rareValue] = rareValue;
  features[AT.stray] = count === 1 ? filled * clip(-kept.lexicon.logNovelty, 5) : 0;
  features[AT.outlier] = outlierScore(numbers, value.text);
  features[AT.repeatedKey] = count > 1 ? filled * novelty * novelty * Math.min(3, Math.log(count)) : 0;
  features[AT.scattered] = isGrouped ? Math.max(0, polls[0].determinant.scatter[code]) : 0;
  features[AT.clash] = Math.max(0, -kept.consequences.fit(row, value));
  features[AT.confirmed] = kept.facts.isConfirmed(row) ? 1 : 0;
  features[AT.breaksRule] = kept.facts.brokenRule(row) ? 1 : 0;
  features[AT.displaced] = kept.facts.isDisplaced(row) ? 1 : 0;
  features[AT.embedded] = kept.embeddings.share(row, value.text) === 1 ? 1 : 0;
}
