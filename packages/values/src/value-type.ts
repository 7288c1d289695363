import type { Sample } from './sample';

/** A labelled cell: what it held, without stray spaces, and what it should hold. The two are equal if it was right. */
export interface Correction {
  readonly value: string;
  readonly truth: string;
}

export interface Reading<Meaning> {
  readonly meaning: Meaning;
  /** The chance that the text means something else, where the column does not settle that. By default, none. */
  readonly doubt?: number;
}

/** How one column's texts are read, and every way in which their meanings can be written. Styles are plain JSON. */
export interface Notation<Meaning = unknown, Style = unknown> {
  /** Undefined for a text that is no value of the type. It has no stray spaces, and is not blank. */
  read(text: string): Reading<Meaning> | undefined;
  /** The styles that a text may be written in, plainest first: "05/06/2024" has day first or month first. */
  stylesOf(text: string): readonly Style[];
  /** Undefined where the style cannot hold the meaning whole, as two decimals cannot hold 0.125. */
  print(meaning: Meaning, style: Style): string | undefined;
  /** The chance that a text is meant to differ from its house style. At 1 it stays, as "8.3840" does among measurements. */
  doubtOf?(text: string, restyled: string): number;
  /** Where a meaning lies on the type's scale. */
  measure?(meaning: Meaning): number;
}

/** One kind of value. Each has a file in `types/`, and a line in `types/index.ts`. */
export interface ValueType {
  /** What `measure` gives: an amount, or days since 1970. */
  readonly scale?: 'number' | 'date';
  /** The share of a column that it must read, if less than the usual will do since little else looks like it. */
  readonly minCoverage?: number;
  /** A cheap test, which loads no library, of whether a column may be of this type. */
  suits(sample: Sample): boolean;
  /**
   * Loads what it needs. The result settles what is ambiguous in the column, such as the order of day and month,
   * from its values and from the labelled cells. It is called after each label, and is quickest if it gives the same
   * notation again whenever the labels have settled nothing new.
   */
  open(sample: Sample): Promise<(corrections: readonly Correction[]) => Notation>;
}
