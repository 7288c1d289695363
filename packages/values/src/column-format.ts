import { tidySpaces } from '@emend/text';
import { findHouseStyle, shareIn } from './house-style';
import { coverageOf } from './infer-type';
import type { Sample } from './sample';
import { TYPE_TITLES, type TypeName } from './settings';
import { TYPES } from './types';
import type { Correction, Notation, ValueType } from './value-type';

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

  constructor(
    readonly type: TypeName,
    readonly scale: ValueType['scale'],
    private readonly notation: Notation,
    private readonly style: unknown,
    sample: Sample,
  ) {
    this.coverage = coverageOf(notation, sample);
    this.share = shareIn(notation, sample, style);
    this.example = sample.values.map(({ text }) => this.restyle(text)?.text).find(Boolean) ?? '';
  }

  private read(text: string) {
    const tidy = tidySpaces(text);
    return tidy === '' ? undefined : this.notation.read(tidy);
  }

  /** The same meaning in the house style, or as it is if that style cannot hold it. Undefined if it cannot be read. */
  restyle(text: string): Restyled | undefined {
    const reading = this.read(text);
    if (!reading) return undefined;
    return {
      text: this.notation.print(reading.meaning, this.style) ?? tidySpaces(text),
      doubt: reading.doubt ?? 0,
    };
  }

  /** Whether `after` is one way of writing what `before` means. */
  keepsMeaning(before: string, after: string): boolean {
    const { notation } = this;
    const reading = this.read(before);
    if (!reading || after === '') return false;
    return notation.stylesOf(after).some((style) => notation.print(reading.meaning, style) === after);
  }

  /** Where a value lies on the type's scale. NaN if it has none, or the value cannot be read. */
  measure(text: string): number {
    const reading = this.read(text);
    return (reading && this.notation.measure?.(reading.meaning)) ?? Number.NaN;
  }
}

/** The format of a column, given its labelled cells. Undefined for text, which has none. */
export type FormatFinder = (corrections?: readonly Correction[]) => ColumnFormat | undefined;

/** `example` is the style that a person chose, if any. A `RangeError` says why it will not do. */
export async function openFormat(name: TypeName, sample: Sample, example?: string): Promise<FormatFinder> {
  const type = TYPES.get(name);
  const notationFor = await type?.open(sample);
  if (example !== undefined && !(example !== '' && notationFor?.([]).stylesOf(example).length)) {
    throw new RangeError(`“${example}” is not a way to write the type “${TYPE_TITLES[name]}”.`);
  }
  return (corrections = []) => {
    const notation = notationFor?.(corrections);
    const style = notation && findHouseStyle(notation, sample, corrections, example);
    return notation && style !== undefined
      ? new ColumnFormat(name, type?.scale, notation, style, sample)
      : undefined;
  };
}
