import { tidySpaces, wordsOf } from '@emend/text';
import {
  type ColumnFormat,
  type ColumnSettings,
  type FormatFinder,
  openFormat,
  type Sample,
  type TypeName,
} from '@emend/values';
import { loadWords, type Words } from '@emend/values/dictionary';
import type { Example } from '../lessons/example';
import type { Lexicon } from './lexicon';
import { Spacing } from './spacing';
import type { Value } from './value';

/** These read almost any text, so being read says nothing for a value. */
const LOOSE_TYPES: readonly TypeName[] = ['text', 'person', 'firm', 'list'];
const PLAIN_WORD = /(?<![\p{L}\d_@./'’-])[A-Za-z]{3,}(?![\p{L}\d_@/'’-])/gu;
/** Of the words in a column, for it to be written in ordinary English rather than in names or another language. */
const MIN_ORDINARY_SHARE = 0.93;
/** And for it to have no names, so that a capitalised non-word is a misspelling too. */
const NAMELESS_SHARE = 0.99;
const ENOUGH_WORDS = 400;
const MIN_WORDS = 20;
/** Shorter non-words are mostly abbreviations. */
const MIN_MISSPELT_LENGTH = 6;
const MAX_MISSPELT_COUNT = 2;
const MAX_TEXT_LENGTH = 200;

/** The share of the sample's words that the dictionary has. 0 if there are too few to say. */
function ordinaryShare({ values }: Sample, words: Words): number {
  let [known, all] = [0, 0];
  for (const { text, count } of values) {
    for (const word of text.slice(0, MAX_TEXT_LENGTH).match(PLAIN_WORD) ?? []) {
      all += count;
      if (words.has(word)) known += count;
    }
    if (all > ENOUGH_WORDS) break;
  }
  return all < MIN_WORDS ? 0 : known / all;
}

/** What is known of a column's values from outside the table: their type, and which are words. */
export class Knowledge {
  /** Whether the type can tell its values from any other text. */
  readonly isStrict: boolean;
  readonly spacing: Spacing;
  private readonly unlabelled: ColumnFormat | undefined;
  private latest: { key: string; format: ColumnFormat | undefined } | undefined;

  private constructor(
    private readonly lexicon: Lexicon,
    readonly type: TypeName,
    private readonly findFormat: FormatFinder,
    readonly isStyleChosen: boolean,
    private readonly words: Words | undefined,
    private readonly ordinaryShare: number,
  ) {
    this.spacing = new Spacing(lexicon.texts);
    this.unlabelled = findFormat();
    this.isStrict = this.unlabelled !== undefined && !LOOSE_TYPES.includes(type);
  }

  static async open(
    lexicon: Lexicon,
    sample: Sample,
    settings: ColumnSettings | undefined,
  ): Promise<Knowledge> {
    const { type } = lexicon.profile;
    const hasWords = LOOSE_TYPES.includes(type) && sample.values.some(({ text }) => /[a-z]{3}/i.test(text));
    const words = hasWords ? await loadWords() : undefined;
    const findFormat = await openFormat(type, sample, settings?.style);
    const share = words && type === 'text' ? ordinaryShare(sample, words) : 0;
    return new Knowledge(lexicon, type, findFormat, settings?.style !== undefined, words, share);
  }

  /** The type and house style, given a column's labels. Labels that say nothing new cost nothing. */
  formatFor(examples: readonly Example[]): ColumnFormat | undefined {
    const { unlabelled } = this;
    if (!unlabelled) return undefined;
    const corrections = examples.flatMap(({ value, truth }) => {
      if (!truth || truth.isNull) return [];
      // What replaces a value that cannot be read still shows a style.
      const isRead = !value.isNull && unlabelled.restyle(value.text) !== undefined;
      return { value: tidySpaces(isRead ? value.text : truth.text), truth: truth.text };
    });
    const isNews = corrections.some(({ value, truth }) => {
      const restyled = unlabelled.restyle(value);
      return restyled !== undefined && (restyled.text !== truth || restyled.doubt > 0);
    });
    if (!isNews) return unlabelled;
    const key = JSON.stringify(corrections);
    if (this.latest?.key !== key) this.latest = { key, format: this.findFormat(corrections) };
    return this.latest.format;
  }

  /** Whether the type reads it, so that it is a date, an amount or a country in its own right. */
  isValid(value: Value): boolean {
    value.isValid ??= this.isStrict && this.unlabelled?.restyle(value.text) !== undefined;
    return value.isValid;
  }

  /** Whether a text has real words, and only those, where it differs from another. */
  isOtherWord(text: string, other: string): boolean {
    const { words } = this;
    if (!words) return false;
    const shared = wordsOf(other);
    const own = wordsOf(text).filter((word) => !shared.includes(word));
    return own.length > 0 && own.every((word) => word.length > 2 && words.has(word));
  }

  mayBeName(word: string): boolean {
    return this.ordinaryShare < NAMELESS_SHARE && word !== word.toLowerCase();
  }

  /** In a column of ordinary words: a rare value with its one misspelt word put right. */
  mendSpelling({ text, count, isNull }: Value): string | undefined {
    const { words } = this;
    if (
      !words ||
      this.ordinaryShare < MIN_ORDINARY_SHARE ||
      isNull ||
      count > MAX_MISSPELT_COUNT ||
      text.length > MAX_TEXT_LENGTH
    )
      return undefined;
    for (const { 0: word, index } of text.matchAll(PLAIN_WORD)) {
      if (word.length < MIN_MISSPELT_LENGTH || this.mayBeName(word) || words.has(word)) continue;
      const mended = this.lexicon.vocabulary.countOf(word) <= 1 ? words.mend(word) : undefined;
      if (mended) return tidySpaces(text.slice(0, index) + mended + text.slice(index + word.length));
    }
    return undefined;
  }
}
