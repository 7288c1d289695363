import type { Random } from '@emend/table';

/** Draws one fact, and gives the ways in which people write it. The first is the house style. */
export type Kind = (country: Country, random: Random) => string[];

/** Draws the related cells of one row, by header. */
export type Topic = (country: Country, random: Random) => Record<string, string>;

/** In a pattern, `#` stands for a digit and `@` for a letter. Lists start with their commonest item. */
export interface Country {
  readonly locale: string;
  readonly currency: string;
  /** The calling code, the prefix that it replaces, and patterns: of fictional numbers, where some are set aside. */
  readonly phone: readonly [code: string, trunk: string, ...patterns: string[]];
  readonly truth: readonly [yes: string, no: string];
  readonly nulls: readonly string[];
  readonly givenNames: readonly string[];
  readonly familyNames: readonly string[];
  /** Spellings of one legal form. */
  readonly legalForm: readonly string[];
  /** The last two are rare, and each looks like a slip for another. */
  readonly places: readonly (readonly [city: string, region: string, code: string, postcode: string])[];
  /** Invented bodies, each with its short names. */
  readonly bodies: readonly (readonly string[])[];
  readonly trades: readonly string[];
  /** A way in which any cell may be spoiled here. */
  readonly habit?: (text: string) => string;
  /** The columns of its `typed` table, by header. */
  readonly typed: Record<string, Kind>;
  /** What its `sound` table is about. */
  readonly topics: readonly Topic[];
}
