import { tidySpaces } from '@emend/text';
import { type Example, REVIEW_WEIGHT } from '../lessons/example';
import type { Value } from '../values/value';
import { CLAIM_KINDS, type Claim, type ClaimKind } from './claim';

/** So many tries, of which `hits` were right. */
interface Score {
  readonly tries: number;
  readonly hits: number;
}

/** How a claim about a labelled cell fared. */
interface Trial extends Score {
  readonly example: Example;
}

/** How each kind of claim fared in some columns, by labelled row. */
export type Scores = Map<ClaimKind, Map<number, Score>>;

/** The cell did need a repair, though another one. */
const NEAR_MISS = 0.5;
const OTHER_SHAPE = 0.6;
/** Of a kind's record, against one label of the very value. */
const KIND_AGAINST_VALUE = 0.08;
const MAX_RATE = 0.995;

/** Undefined if the label does not say. */
function isBorneOut({ kind, text }: Claim, { verdict, truth, rejected }: Example): boolean | undefined {
  if (verdict === 'right') return false;
  if (verdict === 'rejection') return text === rejected ? false : undefined;
  if (text === undefined) return true;
  if (!truth) return undefined;
  return text === truth.text || (kind === 'spaces' && tidySpaces(truth.text) === truth.text);
}

/** How often each kind of claim has been right in a column's labelled cells. */
export class TrackRecord {
  private readonly trials = new Map<ClaimKind, Trial[]>();
  /** In the other columns. */
  elsewhere: Scores = new Map();

  /** `claims` are those about a labelled cell, made without its label, the fullest first. */
  add(example: Example, claims: readonly Claim[]): void {
    const weight = example.isAccepted || example.verdict === 'rejection' ? REVIEW_WEIGHT : 1;
    const met = claims.some(({ text }) => text !== undefined && text === example.truth?.text);
    for (const claim of claims) {
      const isHit = isBorneOut(claim, example);
      // A claim that another one bettered was not put to the test.
      if (isHit === undefined || (met && (!isHit || claim.text === undefined))) continue;
      const tries = weight * (isHit ? 1 : claim.fit * (example.verdict === 'wrong' ? NEAR_MISS : 1));
      const trials = this.trials.get(claim.kind) ?? [];
      trials.push({ example, tries, hits: isHit ? tries : 0 });
      this.trials.set(claim.kind, trials);
    }
  }

  /** Adds its own scores to these, or with a `sign` of −1 takes them away. */
  addTo(scores: Scores, sign = 1): Scores {
    for (const [kind, trials] of this.trials) {
      if (!CLAIM_KINDS[kind].elsewhere) continue;
      const byRow = new Map(scores.get(kind));
      for (const { example, tries, hits } of trials) {
        const sum = byRow.get(example.row) ?? { tries: 0, hits: 0 };
        byRow.set(example.row, { tries: sum.tries + sign * tries, hits: sum.hits + sign * hits });
      }
      scores.set(kind, byRow);
    }
    return scores;
  }

  hasTried(kind: ClaimKind): boolean {
    return this.trials.has(kind);
  }

  /** The mean of a beta posterior: first for the kind, and then for this value. `own` is left out. */
  chanceOf({ kind, prior, fit }: Claim, value: Value, own: Example | undefined): number {
    const { strength, elsewhere = 0, isByValue } = CLAIM_KINDS[kind];
    let hits = strength * prior;
    let tries = strength;
    let ownHits = 0;
    let ownTries = 0;
    this.elsewhere.get(kind)?.forEach((score, row) => {
      if (row === own?.row) return;
      hits += elsewhere * score.hits;
      tries += elsewhere * score.tries;
    });
    for (const trial of this.trials.get(kind) ?? []) {
      if (trial.example === own) continue;
      const { code, shape } = trial.example.value;
      if (isByValue && code === value.code) {
        ownHits += trial.hits;
        ownTries += trial.tries;
        continue;
      }
      const weight = isByValue || shape === value.shape ? 1 : OTHER_SHAPE;
      hits += weight * trial.hits;
      tries += weight * trial.tries;
    }
    const chance = (fit * hits) / tries;
    return Math.min(MAX_RATE, (KIND_AGAINST_VALUE * chance + ownHits) / (KIND_AGAINST_VALUE + ownTries));
  }
}
