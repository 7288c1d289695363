import { type Column, type Texts, textsOf } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { formOf, isForeign, isNull, RELATED, shapeOf, similarity, type Typo, typoOf } from '@emend/text';
import { Tallier } from '../context/tally';
import { Speller } from '../text/character-model';
import { codeOf, type ValueProfile } from './value-profile';
import { Vocabulary, type WordFix } from './vocabulary';

/** How a value compares with something that it may have been meant to be. */
export interface Resemblance {
  readonly similarity: number;
  readonly typo: Typo | undefined;
}

const UNLIKE: Resemblance = { similarity: 0, typo: undefined };

/** Texts shorter than this have too few characters for `similarity` to see a typo. */
const TINY = 4;

/** A text that a cell holds or might hold. */
export class Value {
  /** The chance that a row holds this, mixing the column's counts with its character model. */
  readonly p: number;
  readonly logP: number;
  /** The same, for a row that is itself one of those counted. */
  readonly logPWithoutSelf: number;
  /** What it may have been meant to be, whatever its row. Found on first use. */
  neighbours: readonly Value[] | undefined = undefined;
  wordFix: WordFix | undefined = undefined;
  /** Whether its column's type can read it. Found on first use. */
  isValid: boolean | undefined = undefined;
  /** Its number among the first values to be looked at, of which more is remembered. −1 for the rest. */
  slot = -1;
  private resemblances: Map<number | string, Resemblance> | undefined = undefined;

  constructor(
    readonly text: string,
    /** −1 if no row holds it. */
    readonly code: number,
    readonly count: number,
    readonly isNull: boolean,
    readonly shape: number,
    /** The rows whose values have its form, plus a half. */
    readonly formCount: number,
    newLogP: number,
    pPerRow: number,
  ) {
    const newP = Math.exp(newLogP);
    this.p = pPerRow * count + newP;
    this.logP = count > 0 ? Math.log(this.p) : newLogP;
    this.logPWithoutSelf = count > 1 ? Math.log(pPerRow * (count - 1) + newP) : newLogP;
  }

  get isForeign(): boolean {
    return isForeign(this.text);
  }

  is(other: Value): boolean {
    return this.code === other.code && (this.code >= 0 || this.text === other.text);
  }

  resemblanceTo(meant: Value): Resemblance {
    if (this.isNull || meant.isNull) return UNLIKE;
    this.resemblances ??= new Map();
    const key = meant.code < 0 ? meant.text : meant.code;
    let resemblance = this.resemblances.get(key);
    if (!resemblance) {
      const likeness = similarity(meant.text, this.text);
      const typo = likeness > RELATED || meant.text.length < TINY ? typoOf(meant.text, this.text) : undefined;
      resemblance = { similarity: likeness, typo };
      this.resemblances.set(key, resemblance);
    }
    return resemblance;
  }
}

/** Room for the rare values that labelling looks at again and again. The rest are looked at once a run. */
const MAX_KEPT = 3000;

/** A column's values as objects, made on demand. */
export class Lexicon {
  readonly codes: Uint32Array;
  readonly texts: Texts;
  readonly tallier: Tallier;
  readonly speller: Speller;
  private readonly seen: (Value | undefined)[];
  private seenCount = 0;
  private latest: Value | undefined = undefined;
  private readonly unseen = new Map<string, Value>();
  private words: Vocabulary | undefined;
  readonly topFormCount: number;
  private readonly logNovelty: number;
  private readonly pPerRow: number;

  constructor(
    column: Column,
    readonly profile: ValueProfile,
  ) {
    const { codes } = column;
    const values = textsOf(column);
    this.codes = codes;
    this.texts = values;
    this.tallier = new Tallier(values.length);
    this.speller = new Speller(profile.characters);
    this.seen = new Array(values.length).fill(undefined);
    this.topFormCount = Math.max(0, ...profile.commonForms.values());
    this.logNovelty = Math.log(profile.novelty);
    this.pPerRow = (1 - profile.novelty) / codes.length;
  }

  get vocabulary(): Vocabulary {
    this.words ??= new Vocabulary(this.texts);
    return this.words;
  }

  formCount(form: number): number {
    return (this.profile.commonForms.get(form) ?? 0) + 0.5;
  }

  inRow(row: number): Value {
    const code = this.codes[row];
    if (this.latest?.code !== code) this.latest = this.at(code);
    return this.latest;
  }

  at(code: number): Value {
    let value = this.seen[code];
    if (value === undefined) {
      const { counts, nulls, shapes, forms, spellingLogP } = this.profile;
      const newLogP = this.logNovelty + spellingLogP[code];
      value = new Value(
        this.texts.at(code),
        code,
        counts[code],
        hasBit(nulls, code),
        shapes[code],
        this.formCount(forms[code]),
        newLogP,
        this.pPerRow,
      );
      if (this.seenCount < MAX_KEPT) value.slot = this.seenCount++;
      if (value.slot >= 0 || value.count > 2) this.seen[code] = value;
    }
    return value;
  }

  countOf(text: string): number {
    return this.profile.counts[codeOf(this.profile, this.texts, text)] ?? 0;
  }

  of(text: string): Value {
    const code = codeOf(this.profile, this.texts, text);
    if (code >= 0) return this.at(code);
    let value = this.unseen.get(text);
    if (value === undefined) {
      const newLogP = this.logNovelty + this.speller.surpriseOf(text).logP;
      value = new Value(
        text,
        -1,
        0,
        isNull(text),
        shapeOf(text),
        this.formCount(formOf(text)),
        newLogP,
        this.pPerRow,
      );
      if (this.unseen.size < MAX_KEPT) this.unseen.set(text, value);
    }
    return value;
  }
}
