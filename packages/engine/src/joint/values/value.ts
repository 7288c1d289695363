import { isForeign, RELATED, similarity, type Typo, typoOf } from '@emend/text';
import type { Surprise } from '../text/character-model';
import { MAX_MEAN_SURPRISAL, rankOf } from './oddness';
import type { WordFix } from './vocabulary';

/** What the values of one form have in common. */
export interface Look {
  readonly form: number;
  readonly shape: number;
  /** The rows whose values have the form, plus a half. */
  readonly formCount: number;
  readonly rareShape: number;
  readonly rareForm: number;
  /** Its number among the column's common forms, or −1. */
  readonly place: number;
}

/** How a value compares with something that it may have been meant to be. */
export interface Resemblance {
  readonly similarity: number;
  readonly typo: Typo | undefined;
}

interface Compared extends Resemblance {
  readonly text: string;
  readonly earlier: Compared | undefined;
  readonly count: number;
}

/** A common value that strays into many groups meets more, and the list then starts again. */
const MAX_COMPARED = 16;

const UNLIKE: Resemblance = { similarity: 0, typo: undefined };

/** Texts shorter than this have too few characters for `similarity` to see a typo. */
const TINY = 4;

export const NO_VALUES: readonly Value[] = [];

/** A text that a cell holds or might hold. */
export class Value {
  /** The chance that a row holds this, mixing the column's counts with its character model. */
  p = Number.NaN;
  logP = Number.NaN;
  /** The same, for a row that is itself one of those counted. */
  logPWithoutSelf = Number.NaN;
  /** How surprising its spelling is, and its most surprising character, which is at `peakAt`. */
  spellingRank = 0;
  characterRank = 0;
  peakAt = 0;
  /** What it may have been meant to be, whatever its row. Found on first use. */
  neighbours: readonly Value[] | undefined = undefined;
  wordFix: WordFix | undefined = undefined;
  /** Whether its column's type can read it. Found on first use. */
  isValid: boolean | undefined = undefined;
  /** Its number among the first values to be looked at, of which more is remembered. −1 for the rest. */
  slot = -1;
  /** The latest first. A value is compared with few others. */
  private compared: Compared | undefined = undefined;

  constructor(
    readonly text: string,
    /** −1 if no row holds it. */
    readonly code: number,
    readonly count: number,
    readonly isNull: boolean,
    readonly look: Look,
  ) {}

  /** Sets all that follows from its spelling. */
  spell({ logP, perCharacter, peak, peakAt }: Surprise, logNovelty: number, pPerRow: number): this {
    const { code, count } = this;
    const newLogP = logNovelty + (code < 0 ? logP : Math.fround(logP));
    const newP = Math.exp(newLogP);
    this.p = pPerRow * count + newP;
    this.logP = count > 0 ? Math.log(this.p) : newLogP;
    this.logPWithoutSelf = count > 1 ? Math.log(pPerRow * (count - 1) + newP) : newLogP;
    this.spellingRank = rankOf(perCharacter, MAX_MEAN_SURPRISAL);
    this.characterRank = rankOf(peak);
    this.peakAt = peakAt;
    return this;
  }

  get shape(): number {
    return this.look.shape;
  }

  get formCount(): number {
    return this.look.formCount;
  }

  get isForeign(): boolean {
    return isForeign(this.text);
  }

  is(other: Value): boolean {
    return this.code === other.code && (this.code >= 0 || this.text === other.text);
  }

  resemblanceTo(meant: Value): Resemblance {
    if (this.isNull || meant.isNull) return UNLIKE;
    for (let known = this.compared; known !== undefined; known = known.earlier)
      if (known.text === meant.text) return known;
    const likeness = similarity(meant.text, this.text);
    const typo = likeness > RELATED || meant.text.length < TINY ? typoOf(meant.text, this.text) : undefined;
    const count = (this.compared?.count ?? 0) % MAX_COMPARED;
    const earlier = count > 0 ? this.compared : undefined;
    this.compared = { similarity: likeness, typo, text: meant.text, earlier, count: count + 1 };
    return this.compared;
  }
}
