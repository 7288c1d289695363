/** Something that a flag or a repair owes itself to, and that can be trusted or blamed for it. */
export interface Factor {
  readonly role: 'detector' | 'repairer' | 'rule' | 'resource' | 'validator';
  /** Short, and the same in every run on a table, so that a factor's record adds up. Never shown. */
  readonly key: string;
  /** In plain words. */
  readonly name: string;
}

/** A claim that a cell is wrong. */
export interface Flag {
  readonly row: number;
  /** From 0 to 1. */
  readonly confidence: number;
  /** In plain words: "212 of 214 rows where Postcode is “LS1” say “Leeds”". */
  readonly reason: string;
  readonly factors: readonly Factor[];
}

/** A claim that a flagged cell should hold `after`, which differs from what it holds. */
export interface Proposal extends Flag {
  readonly after: string;
  /** In plain words, and shared by the proposals of a column that one look can judge: "Remove “ oz.”". */
  readonly pattern: string;
  /** It keeps the cell's meaning, and only writes it more tidily. A pattern's proposals all do, or none does. */
  readonly isTidying?: boolean;
  /** The cells it read: the rows that agree with this row in these columns. */
  readonly groupColumns?: readonly number[];
  /** Or the one cell it read: this column of another row. */
  readonly twinRow?: number;
}

/** A proposal with this confidence or more is sure: it may be written without a person's look. */
export const SURE = 0.9;

export interface Doubt {
  readonly row: number;
  /** In plain words. */
  readonly reason: string;
}

export const byRow = (a: { row: number }, b: { row: number }): number => a.row - b.row;
