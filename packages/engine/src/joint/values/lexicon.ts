import { type Column, type Texts, textsOf } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { charactersOf, formOf, isNull, shapeOf } from '@emend/text';
import { Tallier } from '../context/tally';
import { Speller } from '../text/character-model';
import { rankOf, rarityOfTrait } from './oddness';
import { Recent } from './recent';
import { UsualWords } from './usual-words';
import { type Look, NO_VALUES, Value } from './value';
import type { ValueProfile } from './value-profile';
import { Vocabulary } from './vocabulary';

/** Room for the rare values that labelling looks at again and again. The rest are looked at once a run. */
const MAX_KEPT = 3000;

/** By column, for those that a task reads. */
export type Lexicons = Readonly<Record<number, Lexicon>>;

/** A column's values as objects, made on demand. */
export class Lexicon {
  readonly codes: Uint32Array;
  readonly texts: Texts;
  readonly frequentTexts: readonly string[];
  readonly frequentCharacters: readonly number[];
  readonly speller: Speller;
  readonly topFormCount: number;
  readonly logNovelty: number;
  private readonly pPerRow: number;
  private readonly seen: Recent<Value>;
  /** False while a whole column is judged, since each of its values is then met once. */
  givesSlots = true;
  private slotCount = 0;
  private latest: Value | undefined = undefined;
  private readonly unseen = new Map<string, Value>();
  private readonly looks = new Map<number, Look>();
  private readonly singletonRank: number;
  private words: Vocabulary | undefined;
  private usual: UsualWords | undefined;
  private sums: Tallier | undefined;

  constructor(
    column: Column,
    readonly profile: ValueProfile,
  ) {
    this.codes = column.codes;
    this.texts = textsOf(column);
    this.frequentTexts = profile.frequent.map((code) => this.texts.at(code));
    this.frequentCharacters = this.frequentTexts.map(charactersOf);
    this.speller = new Speller(profile.characters);
    this.seen = new Recent(this.texts.length);
    this.topFormCount = Math.max(0, ...profile.commonForms.values());
    this.logNovelty = Math.log(profile.novelty);
    this.pPerRow = (1 - profile.novelty) / this.codes.length;
    this.singletonRank = rankOf(Math.log(this.codes.length));
  }

  get vocabulary(): Vocabulary {
    this.words ??= new Vocabulary(this.texts);
    return this.words;
  }

  /** Only where its cells are screened. */
  get usualWords(): UsualWords | undefined {
    const { words } = this.profile;
    this.usual ??= words && new UsualWords(words, this.vocabulary);
    return this.usual;
  }

  get tallier(): Tallier {
    this.sums ??= new Tallier(this.texts.length);
    return this.sums;
  }

  formCount(form: number): number {
    return (this.profile.commonForms.get(form) ?? 0) + 0.5;
  }

  /** How few rows have a value that is held so often. */
  rarityOfCount(count: number): number {
    const rank = count === 1 ? this.singletonRank : rankOf(Math.log(this.codes.length / count));
    return this.profile.rarity.value[rank];
  }

  /** Cells are judged value by value, so only the latest of these is likely to be asked for again. */
  inRow(row: number): Value {
    const code = this.codes[row];
    if (this.latest?.code !== code) this.latest = this.seen.get(code) ?? this.make(code);
    return this.latest;
  }

  at(code: number): Value {
    const value = this.seen.get(code) ?? this.make(code);
    if (value.count > 2) this.seen.set(code, value);
    return value;
  }

  /** Much quicker, as its spelling is not read and it is taken to have no neighbours. `code` is no null's. */
  glanceAt(code: number): Value {
    const text = this.texts.at(code);
    const value = new Value(text, code, this.profile.counts[code], false, this.lookOf(text));
    value.neighbours = NO_VALUES;
    return value;
  }

  firstRowOf(code: number): number {
    const { byValue } = this.profile;
    return byValue ? byValue.rows[byValue.starts[code]] : this.codes.indexOf(code);
  }

  countOf(text: string): number {
    return this.profile.counts[this.texts.codeOf(text)] ?? 0;
  }

  of(text: string): Value {
    const code = this.texts.codeOf(text);
    if (code >= 0) return this.at(code);
    const value = this.unseen.get(text) ?? this.describe(text, -1, 0, isNull(text));
    if (this.givesSlots && this.unseen.size < MAX_KEPT) this.unseen.set(text, value);
    return value;
  }

  private make(code: number): Value {
    const { counts, nulls } = this.profile;
    const value = this.describe(this.texts.at(code), code, counts[code], hasBit(nulls, code));
    if (this.givesSlots && this.slotCount < MAX_KEPT) {
      value.slot = this.slotCount++;
      this.seen.set(code, value);
    }
    return value;
  }

  private describe(text: string, code: number, count: number, isNothing: boolean): Value {
    const value = new Value(text, code, count, isNothing, this.lookOf(text));
    return value.spell(this.speller.surpriseOf(text), this.logNovelty, this.pPerRow);
  }

  private lookOf(text: string): Look {
    const form = formOf(text);
    const known = this.looks.get(form);
    if (known) return known;
    const { rarity, commonForms } = this.profile;
    const shape = shapeOf(text);
    const look = {
      form,
      shape,
      formCount: this.formCount(form),
      rareShape: rarityOfTrait(rarity.shape, shape),
      rareForm: rarityOfTrait(rarity.form, form),
      place: commonForms.has(form) ? this.looks.size : -1,
    };
    if (look.place >= 0) this.looks.set(form, look);
    return look;
  }
}
