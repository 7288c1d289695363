import { tidySpaces } from '@emend/text';
import { eitherDoubt, REAL_DOUBT } from './evidence/doubt';
import { findHouseStyle, type HouseStyle } from './house-style';
import { memo } from './memo';
import { MAX_LENGTH, type Sample } from './sample';
import { TYPE_TITLES, type TypeName } from './settings';
import { openSurveys, type Survey } from './survey';
import { TYPES } from './types';
import type { Correction, Notation, ValueType } from './value-type';
import { respace, type Spacing, spacingOf } from './writing/house-spaces';

/** Of so many dates, this share must be in the house style and readable two ways, for that style to be in doubt. */
const DATES_ASKED = 30;
const OPEN_SHARE = 0.5;

export interface Restyled {
  readonly text: string;
  /** The chance that the value was misread. */
  readonly doubt: number;
}

/** A column's type and house style. Its methods take any text, stray spaces and all. */
export class ColumnFormat {
  /** The share of the filled rows that the type can read. */
  readonly coverage: number;
  /** The share of those that are in the house style already. */
  readonly share: number;
  /** A value in the house style. */
  readonly example: string;
  private readonly notation: Notation;
  /** If the column’s own dates leave their order or their century open, so does its style. */
  private readonly styleDoubt: number;

  constructor(
    readonly type: TypeName,
    readonly scale: ValueType['scale'],
    survey: Survey,
    private readonly house: HouseStyle,
    private readonly spacing: Spacing | undefined,
  ) {
    this.notation = survey.notation;
    this.coverage = survey.coverage;
    this.share = house.share;
    const print = (value?: { meaning: unknown }) => value && this.notation.print(value.meaning, house.style);
    const isOpen = (value: { text: string; meaning: unknown }) =>
      print(value) === value.text && (this.notation.read(value.text)?.doubt ?? 0) >= REAL_DOUBT;
    const asked = scale === 'date' ? survey.readable.slice(0, DATES_ASKED) : [];
    this.styleDoubt = asked.filter(isOpen).length > OPEN_SHARE * asked.length ? REAL_DOUBT : 0;
    const shown = survey.readable.find((value) => print(value) === value.text) ?? survey.readable.find(print);
    this.example = respace(print(shown) ?? survey.readable[0]?.text ?? '', spacing);
  }

  /** A method asks about the same values after each label. */
  private readonly read = memo((text: string) => {
    const tidy = tidySpaces(text);
    const reading = tidy === '' || tidy.length > MAX_LENGTH ? undefined : this.notation.read(tidy);
    return reading && { tidy, reading, printed: this.notation.print(reading.meaning, this.house.style) };
  });

  private readonly stylesOf = memo((tidy: string) => this.notation.stylesOf(tidy));

  /** The same meaning in the house style, or as it is if that style cannot hold it. Undefined if it cannot be read. */
  restyle(text: string): Restyled | undefined {
    const { house } = this;
    const value = this.read(text);
    if (!value) return undefined;
    const { tidy, reading, printed = tidy } = value;
    const doubt = printed === tidy || house.isChosen ? 0 : this.doubtOfChange(tidy, reading.meaning, printed);
    return {
      text: respace(doubt === 1 ? tidy : printed, this.spacing),
      doubt: eitherDoubt(reading.doubt ?? 0, doubt === 1 ? 0 : doubt),
    };
  }

  private doubtOfChange(text: string, meaning: unknown, printed: string): number {
    if (this.house.isRivalledBy(text, meaning)) return 1;
    return eitherDoubt(this.notation.doubtOf?.(text, printed) ?? 0, this.styleDoubt);
  }

  /** Whether `after` is one way of writing what `before` means. */
  keepsMeaning(before: string, after: string): boolean {
    const value = this.read(before);
    if (!value) return false;
    const tidy = tidySpaces(after);
    if (tidy === '' || tidy.length > MAX_LENGTH) return false;
    const isWrittenSo = (style: unknown) => this.notation.print(value.reading.meaning, style) === tidy;
    return value.printed === tidy || this.stylesOf(tidy).some(isWrittenSo);
  }

  /** Where a value lies on the type's scale. NaN if it has none, or the value cannot be read. */
  measure(text: string): number {
    const value = this.read(text);
    return (value && this.notation.measure?.(value.reading.meaning)) ?? Number.NaN;
  }
}

/** The format of a column, given its labelled cells. Undefined for text, which has none. */
export type FormatFinder = (corrections?: readonly Correction[]) => ColumnFormat | undefined;

/** `example` is the style that a person chose, if any. A `RangeError` says why it will not do. */
export async function openFormat(name: TypeName, sample: Sample, example?: string): Promise<FormatFinder> {
  const type = TYPES.get(name);
  const surveyFor = type && (await openSurveys(type, sample));
  const chosen = example && tidySpaces(example);
  const spacing = example === undefined ? sample.spacing : spacingOf([example]);
  if (chosen !== undefined && !surveyFor?.([]).stylesOf(chosen).size) {
    throw new RangeError(`“${example}” is not a way to write the type “${TYPE_TITLES[name]}”.`);
  }
  return (labels = []) => {
    const corrections = labels
      .filter(({ value, truth }) => Math.max(value.length, truth.length) <= MAX_LENGTH)
      .map(({ value, truth }) => ({ value, truth: tidySpaces(truth) }));
    const survey = surveyFor?.(corrections);
    const house = survey && findHouseStyle(survey, corrections, chosen);
    return house && new ColumnFormat(name, type?.scale, survey, house, spacing);
  };
}
