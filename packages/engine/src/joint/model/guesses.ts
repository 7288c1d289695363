import { CLAIM_KINDS } from '../claims/claim';
import type { Value } from '../values/value';
import { isExactlyDetermined } from './backing';
import type { Explanation } from './explained-cell';
import type { Explainer } from './explainer';
import type { Predictor } from './predictor';

/** The most confidence that a guess can have, which is less than sure. */
const GUESS = 0.85;
/** An explanation less likely than this is not why a repair is proposed. */
const MIN_PART = 0.05;
const UNITED = { lift: 0.7, rows: 3, share: 0.7 };
const ALIKE = 1.5;
const RARE = 2;
const UNIVERSAL = 0.95;

/** One that owes nothing to the cell's own text is only as good as its group, however plainly the cell is wrong. */
function isFounded(
  { lessons, context }: Explainer,
  row: number,
  value: Value,
  { block, candidate }: Explanation,
): boolean {
  if (!candidate || block.kind === 'computed') return true;
  if (block.kind === 'rule') {
    // That some blanks stood for one of the column's values does not say that all do, unless it has hardly another.
    const { codes, profile } = lessons.kept.lexicon;
    const isOneOfSeveral =
      candidate.count > RARE && candidate.count < UNIVERSAL * (codes.length - profile.nullCount);
    return !(value.isNull && !candidate.isNull && isOneOfSeveral);
  }
  const { typo, similarity } = value.resemblanceTo(candidate);
  if ((typo !== undefined || similarity > ALIKE) && !lessons.kept.knowledge.isValid(value)) return true;
  return lessons.trust
    ? context.logP(candidate) >= Math.log(UNITED.share)
    : isExactlyDetermined(lessons, row, candidate, UNITED);
}

function isGuess({ explainer, weights, unbacked }: Predictor, row: number, repair: string): boolean {
  const { kept, claims, examples } = explainer.lessons;
  const value = kept.lexicon.inRow(row);
  const claim = claims.about(row, value, examples.get(row)).find(({ text }) => text === repair);
  if (claim && (claim.chance > GUESS || claim.kind === 'format')) return false;
  // A rule and an alias learn from the same labels, so their agreeing on a recurring value adds nothing.
  if (claim && CLAIM_KINDS[claim.kind].isAlias && value.count > RARE) return true;
  if (unbacked.guessesWell) return false;
  const cell = explainer.explain(row);
  cell.weigh(weights);
  return !cell.explanations.some(
    (each) =>
      each.candidate?.text === repair &&
      each.probability >= MIN_PART &&
      isFounded(explainer, row, value, each),
  );
}

/** The confidence to state for a repair. The likeliest of several values is not sure just because the others are unlikely. */
export const statedConfidence = (
  predictor: Predictor,
  row: number,
  repair: string,
  confidence: number,
): number => (confidence > GUESS && isGuess(predictor, row, repair) ? GUESS : confidence);
