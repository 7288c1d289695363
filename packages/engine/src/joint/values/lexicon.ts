import type { Column } from '@emend/table';
import { hasBit } from '../../bit-set';
import { surpriseOf } from '../text/character-model';
import { RELATED, similarity } from '../text/similarity';
import { isNull, shapeOf } from '../text/traits';
import { type Typo, typoOf } from '../text/typo';
import { codeOf, type ValueProfile } from './value-profile';

/** How a value compares with something that it may have been meant to be. */
export interface Resemblance {
  readonly meant: string;
  readonly similarity: number;
  readonly typo: Typo | undefined;
}

/** Texts shorter than this have too few characters for `similarity` to see a typo. */
const TINY = 4;

/** A text that a cell holds or might hold. Two are the same value if their texts are equal. */
export class Value {
  /** The chance that a row holds this, mixing the column's counts with its character model. */
  readonly p: number;
  readonly logP: number;
  /** The same, for a row that is itself one of those counted. */
  readonly logPWithoutSelf: number;
  /** What it may have been meant to be, whatever its row. Found on first use. */
  neighbours: readonly Value[] | undefined = undefined;
  private resemblances: Resemblance[] | undefined = undefined;

  constructor(
    readonly text: string,
    /** −1 if no row holds it. */
    readonly code: number,
    readonly count: number,
    readonly isNull: boolean,
    readonly shape: number,
    newLogP: number,
    pPerRow: number,
  ) {
    const newP = Math.exp(newLogP);
    this.p = pPerRow * count + newP;
    this.logP = count > 0 ? Math.log(this.p) : newLogP;
    this.logPWithoutSelf = count > 1 ? Math.log(pPerRow * (count - 1) + newP) : newLogP;
  }

  resemblanceTo(meant: Value): Resemblance {
    this.resemblances ??= [];
    for (const known of this.resemblances) if (known.meant === meant.text) return known;
    const comparable = !this.isNull && !meant.isNull;
    const likeness = comparable ? similarity(meant.text, this.text) : 0;
    const typo =
      comparable && (likeness > RELATED || meant.text.length < TINY)
        ? typoOf(meant.text, this.text)
        : undefined;
    const resemblance = { meant: meant.text, similarity: likeness, typo };
    this.resemblances.push(resemblance);
    return resemblance;
  }
}

/** Bounds a thread's memory on a column of millions of distinct values, most of which are looked at once. */
const MAX_KEPT = 20_000;

/** A column's values as objects, made on demand. */
export class Lexicon {
  readonly codes: Uint32Array;
  readonly texts: readonly string[];
  private readonly seen = new Map<number, Value>();
  private readonly unseen = new Map<string, Value>();
  private readonly logNovelty: number;
  private readonly pPerRow: number;

  constructor(
    { codes, values }: Column,
    readonly profile: ValueProfile,
  ) {
    this.codes = codes;
    this.texts = values;
    this.logNovelty = Math.log(profile.novelty);
    this.pPerRow = (1 - profile.novelty) / codes.length;
  }

  inRow(row: number): Value {
    return this.at(this.codes[row]);
  }

  at(code: number): Value {
    let value = this.seen.get(code);
    if (value === undefined) {
      const { counts, nulls, shapes, spellingLogP } = this.profile;
      const newLogP = this.logNovelty + spellingLogP[code];
      value = new Value(
        this.texts[code],
        code,
        counts[code],
        hasBit(nulls, code),
        shapes[code],
        newLogP,
        this.pPerRow,
      );
      if (this.seen.size < MAX_KEPT || value.count > 2) this.seen.set(code, value);
    }
    return value;
  }

  of(text: string): Value {
    const code = codeOf(this.profile, this.texts, text);
    if (code >= 0) return this.at(code);
    let value = this.unseen.get(text);
    if (value === undefined) {
      const newLogP = this.logNovelty + surpriseOf(this.profile.characters, text).logP;
      value = new Value(text, -1, 0, isNull(text), shapeOf(text), newLogP, this.pPerRow);
      if (this.unseen.size < MAX_KEPT) this.unseen.set(text, value);
    }
    return value;
  }
}
