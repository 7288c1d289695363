import { overlap } from '@emend/text';
import type { Corrector, Suggestion } from './corrector';

type Backer = readonly [Corrector, Suggestion];

/** A value that a flagged cell might take. */
export interface Candidate {
  readonly value: string;
  /** Each corrector's score, then the similarity to the cell's value, then `support`. */
  readonly features: number[];
  /** From 0 to 1: how far its correctors have earned belief. */
  readonly support: number;
  /** Every corrector that suggested it. */
  readonly backers: readonly Backer[];
  /** The most reliable corrector behind it, and what that said. */
  readonly corrector: Corrector;
  readonly suggestion: Suggestion;
}

/** A corrector's prior counts as this many labels. */
const PRIOR_WEIGHT = 1;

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

/** A cell has dozens of candidates and keeps one or two, so each object serves again and again. */
class Gathering implements Candidate {
  value = '';
  readonly features: number[];
  support = 0;
  /** The places of its backers among the correctors, and what each said. */
  private readonly places: number[] = [];
  private readonly said: Suggestion[] = [];
  private backerCount = 0;
  private best = 0;
  private merit = 0;
  // The strongest support from each kind of corrector.
  private byValue = 0;
  private byVicinity = 0;
  private byDomain = 0;

  constructor(private readonly correctors: readonly Corrector[]) {
    this.features = Array.from(new Float64Array(correctors.length + 2));
  }

  get backers(): Backer[] {
    return this.places.slice(0, this.backerCount).map((place, at) => [this.correctors[place], this.said[at]]);
  }

  get corrector(): Corrector {
    return this.correctors[this.places[this.best]];
  }

  get suggestion(): Suggestion {
    return this.said[this.best];
  }

  begin(value: string): void {
    for (let at = 0; at < this.backerCount; at++) this.features[this.places[at]] = 0;
    this.value = value;
    this.backerCount = this.best = this.merit = this.byValue = this.byVicinity = this.byDomain = 0;
  }

  back(place: number, suggestion: Suggestion, reliability: number): void {
    const { score } = suggestion;
    const at = this.backerCount++;
    this.places[at] = place;
    this.said[at] = suggestion;
    this.features[place] = score;
    const support = reliability * score;
    const { kind } = this.correctors[place];
    if (kind === 'value') this.byValue = Math.max(this.byValue, support);
    else if (kind === 'vicinity') this.byVicinity = Math.max(this.byVicinity, support);
    else this.byDomain = Math.max(this.byDomain, support);
    // All majorities count alike here, so that one corrector speaks for most of a column, in one pattern.
    const merit = score > 0.5 ? reliability : support;
    if (merit <= this.merit) return;
    this.merit = merit;
    this.best = at;
  }

  end(before: string): void {
    const { length } = this.correctors;
    this.support = 1 - (1 - this.byValue) * (1 - this.byVicinity) * (1 - this.byDomain);
    this.features[length] = overlap(before, this.value);
    this.features[length + 1] = this.support;
  }
}

/**
 * Baran's features (Mahdavi and Abedjan, PVLDB 13(11), 2020): every corrector's score for every suggested value.
 * Departure: two more features, similarity and support, say what a few labels could not teach corrector by corrector.
 * The candidates of one call last only until the next.
 */
export function candidateGatherer(correctors: readonly Corrector[], reliability: readonly number[]) {
  const pool: Gathering[] = [];
  return (row: number, before: string, isBlind: (corrector: Corrector) => boolean): Candidate[] => {
    const found = new Map<string, Gathering>();
    for (let place = 0; place < correctors.length; place++) {
      const suggestions = correctors[place].suggest(row, isBlind(correctors[place]));
      for (let at = 0; at < suggestions.length; at++) {
        const { value } = suggestions[at];
        let candidate = found.get(value);
        if (!candidate) {
          pool[found.size] ??= new Gathering(correctors);
          candidate = pool[found.size];
          candidate.begin(value);
          found.set(value, candidate);
        }
        candidate.back(place, suggestions[at], reliability[place]);
      }
    }
    for (let at = 0; at < found.size; at++) pool[at].end(before);
    return pool.slice(0, found.size);
  };
}
