import { overlap } from '@emend/text';
import type { Corrector, Suggestion } from './corrector';

/** A value that a flagged cell might take. */
export interface Candidate {
  readonly value: string;
  /** Each corrector's score, then the similarity to the cell's value, then `support`. */
  readonly features: number[];
  /** From 0 to 1: how far its correctors have earned belief. */
  readonly support: number;
  /** Every corrector that suggested it. */
  readonly backers: [Corrector, Suggestion][];
  /** The most reliable corrector behind it, and what that said. */
  readonly corrector: Corrector;
  readonly suggestion: Suggestion;
}

type Gathering = { -readonly [Key in keyof Candidate]: Candidate[Key] } & { byKind: number[]; merit: number };

/** A corrector's prior counts as this many labels. */
const PRIOR_WEIGHT = 1;
const KIND_INDEX = { value: 0, vicinity: 1, domain: 2 };

/** For each corrector, how often its first suggestion was right for a labelled error that it was blind to. */
export function reliabilities(
  correctors: readonly Corrector[],
  errors: readonly { row: number; after: string }[],
): number[] {
  return correctors.map((corrector) => {
    let [hits, claims] = [PRIOR_WEIGHT * corrector.prior, PRIOR_WEIGHT];
    for (const { row, after } of errors) {
      const [first] = corrector.suggest(row, true);
      if (!first) continue;
      claims += first.score;
      if (first.value === after) hits += first.score;
    }
    return hits / claims;
  });
}

/**
 * Baran's features (Mahdavi and Abedjan, PVLDB 13(11), 2020): every corrector's score for every suggested value.
 * Departure: two more features, similarity and support, say what a few labels could not teach corrector by corrector.
 */
export function candidateGatherer(correctors: readonly Corrector[], reliability: readonly number[]) {
  const zeros = Array.from(new Float64Array(correctors.length + 2));
  return (row: number, before: string, isBlind: (corrector: Corrector) => boolean): Candidate[] => {
    const found = new Map<string, Gathering>();
    for (let index = 0; index < correctors.length; index++) {
      const corrector = correctors[index];
      for (const suggestion of corrector.suggest(row, isBlind(corrector))) {
        const { value, score } = suggestion;
        let candidate = found.get(value);
        if (!candidate) {
          candidate = {
            value,
            features: zeros.slice(),
            support: 0,
            backers: [],
            corrector,
            suggestion,
            byKind: [0, 0, 0],
            merit: 0,
          };
          found.set(value, candidate);
        }
        candidate.features[index] = score;
        candidate.backers.push([corrector, suggestion]);
        const support = reliability[index] * score;
        const kind = KIND_INDEX[corrector.kind];
        candidate.byKind[kind] = Math.max(candidate.byKind[kind], support);
        // All majorities count alike here, so that one corrector speaks for most of a column, in one pattern.
        const merit = score > 0.5 ? reliability[index] : support;
        if (merit > candidate.merit) {
          candidate.merit = merit;
          candidate.corrector = corrector;
          candidate.suggestion = suggestion;
        }
      }
    }
    const candidates = [...found.values()];
    for (const candidate of candidates) {
      candidate.support = 1 - candidate.byKind.reduce((doubt, support) => doubt * (1 - support), 1);
      candidate.features[correctors.length] = overlap(before, candidate.value);
      candidate.features[correctors.length + 1] = candidate.support;
    }
    return candidates;
  };
}
