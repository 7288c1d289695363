import { hasBit } from '@emend/table/bit-set';
import type { WeighedClaim } from '../claims/claims';
import { countNulls } from '../context/null-partners';
import type { Dissent } from '../findings/reconcile';
import { backingOf, type Unbacked } from './backing';
import type { ExplainedCell } from './explained-cell';
import type { Explainer } from './explainer';
import { Outcomes } from './outcomes';

/** Detection and repair, as two readings of one posterior. */
export interface Prediction {
  /** The probability that the cell is wrong. */
  readonly error: number;
  /** What that would gain if labels backed every kind of change. */
  readonly heldBack: number;
  /** The likeliest other value, and the probability that this is the right one. */
  readonly repair: string | undefined;
  readonly confidence: number;
  /** The claims behind the repair and behind a flag without one, where it is claims that lead. */
  readonly repairClaim: WeighedClaim | undefined;
  readonly flagClaim: WeighedClaim | undefined;
  readonly isOutvoted: boolean;
  /** If it may well be, before backing, that the cell should be what a group of rows says. */
  readonly dissent: Dissent | undefined;
}

/** A claim this likely comes before the weighed explanations, and any other after them. */
const STRONG = 0.5;
/** What claims leave of the probability is not worth sharing out below this. */
const SETTLED = 0.03;
const MAX_RIGHT_IN_DISSENT = 0.8;

/** What the explanations leave of a cell's probability. Of the `rest`, `unknownShare` is wrong all the same. */
class Remainder {
  rest = Number.NaN;
  unknownShare = Number.NaN;
  heldBack = Number.NaN;
  dissent: Dissent | undefined = undefined;
}

// These serve cell after cell, since allocating would cost more than predicting.
const outcomes = new Outcomes();
const remainder = new Remainder();

/** Below this, dividing a key to find its slot is exact. */
const MAX_KEY = 2 ** 52;
/** A prime, and few enough to set up afresh in every round of labelling. */
const SLOTS = 251;

const isStrong = ({ text, kind, chance }: WeighedClaim) =>
  chance >= STRONG && text !== undefined && kind !== 'spaces' && kind !== 'guessedFormat';

/** Gives a claim its part of the probability that is left, and returns what is left then. */
function follow(claim: WeighedClaim, rest: number): number {
  outcomes.add(claim.text, rest * claim.chance, claim);
  return rest * (1 - claim.chance);
}

/** Predicts a column's cells. */
export class Predictor {
  /** The latest prediction for each slot, and its key. A `Map` would box every key, as they exceed 31 bits. */
  private readonly shared: (Prediction | undefined)[];
  private readonly keys: Float64Array;

  constructor(
    readonly explainer: Explainer,
    readonly weights: Float64Array,
    readonly unbacked: Unbacked,
    slots = SLOTS,
  ) {
    this.shared = new Array(slots).fill(undefined);
    this.keys = new Float64Array(slots);
  }

  /** Cells with the same value, groups and source share one prediction. */
  predict(row: number): Prediction {
    const { shared, keys } = this;
    const key = this.keyOf(row);
    const slot = key < 0 ? 0 : (key - Math.floor(key / keys.length) * keys.length) | 0;
    const known = shared[slot];
    if (known !== undefined && keys[slot] === key) return known;
    const { knownErrors } = this.explainer.lessons.kept;
    const prediction = this.predictAfresh(row, knownErrors && hasBit(knownErrors, row));
    if (key >= 0) {
      shared[slot] = prediction;
      keys[slot] = key;
    }
    return prediction;
  }

  /** `isWrong` is for a cell of which that much is known. */
  predictAfresh(row: number, isWrong: boolean | undefined): Prediction {
    const { explainer } = this;
    const { examples, kept } = explainer.lessons;
    const own = examples.get(row);
    const value = kept.lexicon.inRow(row);
    const claims = explainer.lessons.claims.about(row, value, own);
    outcomes.clear(own?.rejected);
    let rest = 1;
    let spaces: WeighedClaim | undefined;
    for (let at = 0; at < claims.length; at++) {
      const claim = claims[at];
      // If the type cannot read it, a value has more wrong with it than its spaces.
      if (claim.kind === 'spaces' && claims[claims.length - 1].kind !== 'unreadable') spaces = claim;
      else if (isStrong(claim)) rest = follow(claim, rest);
    }
    const weighed = rest > SETTLED ? this.addExplanations(row, rest, spaces, isWrong === true) : undefined;
    rest = weighed?.rest ?? rest;
    for (let at = 0; at < claims.length; at++)
      if (claims[at] !== spaces && !isStrong(claims[at])) rest = follow(claims[at], rest);
    if (weighed) outcomes.add(undefined, rest * weighed.unknownShare);

    // What remains of the probability once the rejected and the impossible are ruled out.
    const scale = isWrong === false ? 0 : 1 / (isWrong ? outcomes.error : 1 - outcomes.excluded);
    const { repair } = outcomes;
    const repairClaim = repair === undefined ? undefined : outcomes.claimFor(repair);
    return {
      error: Math.min(1, scale * outcomes.error),
      heldBack: isWrong === undefined ? (weighed?.heldBack ?? 0) : 0,
      repair,
      confidence: Math.min(1, scale * outcomes.confidence),
      repairClaim,
      flagClaim: outcomes.claimFor(undefined),
      isOutvoted: weighed !== undefined && explainer.isOutvoted,
      dissent: weighed?.dissent,
    };
  }

  /** Shares `share` among the explanations that have a candidate. */
  private addExplanations(row: number, share: number, spaces: WeighedClaim | undefined, isWrong: boolean) {
    const { explainer, unbacked } = this;
    const cell = explainer.explain(row);
    const right = cell.weigh(this.weights);
    // Stray spaces account for a value's oddness. Only a rule, which tidies them too, can do better.
    const unspaced = 1 - (spaces?.chance ?? 0);
    let ruled = 0;
    let taken = 0;
    let unknown = 0;
    let heldBack = 0;
    const { explanations } = cell;
    for (let index = 0; index < explanations.length; index++) {
      const explanation = explanations[index];
      const { candidate, probability, output } = explanation;
      const backing = isWrong ? 1 : backingOf(explainer.lessons, unbacked, row, explanation);
      const part = probability * backing * (output ? 1 : unspaced);
      heldBack += probability * (1 - backing) * unspaced;
      if (output) ruled += part;
      else if (candidate) taken += part;
      else unknown += part;
      if (candidate) outcomes.add(candidate.text, share * part);
    }
    const trimmed = (1 - unspaced) * (1 - ruled);
    if (spaces) outcomes.add(spaces.text, share * trimmed, spaces);
    const left = Math.max(0, 1 - ruled - taken - trimmed);
    remainder.rest = share * left;
    remainder.unknownShare = left > 0 ? Math.min(1, unknown / left) : 0;
    remainder.heldBack = share * heldBack;
    remainder.dissent =
      explainer.isOutvoted && right < MAX_RIGHT_IN_DISSENT ? this.dissentOf(cell, right) : undefined;
    return remainder;
  }

  private dissentOf({ explanations }: ExplainedCell, right: number): Prediction['dissent'] {
    const { candidate, probability } = explanations.reduce((a, b) => (b.probability > a.probability ? b : a));
    const backer = candidate && this.explainer.context.backer(candidate);
    return backer && { groupColumns: backer.columns, logOdds: Math.log(probability / right) };
  }

  /** All that a cell's prediction depends on, as one number. −1 if no other cell is likely to have the same. */
  private keyOf(row: number): number {
    const { kept, examples, polls, trust } = this.explainer.lessons;
    const { lexicon, consequences, embeddings, nullPartners, knownErrors } = kept;
    let key = lexicon.codes[row];
    if (lexicon.profile.counts[key] < 3 || examples.has(row)) return -1;
    if (kept.facts.isExceptional(row)) return -1;
    if (embeddings.exist && embeddings.share(row, lexicon.texts.at(key)) < 1) return -1;
    for (let at = 0; at < polls.length; at++) {
      const { groups, counts } = polls[at].determinant.grouping;
      key = key * (counts.length + 1) + (counts[groups[row]] > 1 ? groups[row] + 1 : 0);
    }
    for (let at = 0; at < consequences.dependents.length; at++) {
      const { codes, texts } = consequences.dependents[at].witness;
      key = key * texts.length + codes[row];
    }
    if (nullPartners.length > 0)
      key = key * (nullPartners.length + 1) + (lexicon.inRow(row).isNull ? countNulls(nullPartners, row) : 0);
    key = 2 * key + (kept.facts.isBlankExpected(row) ? 1 : 0);
    if (trust) key = key * trust.merits.length + trust.sources[row];
    if (knownErrors) key = 2 * key + (hasBit(knownErrors, row) ? 1 : 0);
    return key < MAX_KEY ? key : -1;
  }
}
