// What the package promises to other programs. Its declarations ship alone, so this file imports nothing.

/** A row's cells, by the name of their column. */
export type Row = Readonly<Record<string, string>>;

/** What someone says of one row. A cell that it does not name is right, so `{}` vouches for the whole row. */
export interface Answer {
  /** The right value of each wrong cell, by column. */
  readonly corrections?: Row;
  /** Columns whose cell is wrong, where the right value is not known. */
  readonly wrong?: readonly string[];
  /** Columns whose cell may be right or wrong. */
  readonly unsure?: readonly string[];
}

export interface Label extends Answer {
  /** The row's index in the input. */
  readonly row: number;
}

/** After `'skip'`, another row takes this one's place. After `'stop'`, cleaning goes on with the labels so far. */
export type Reply = Answer | 'skip' | 'stop';

export type ColumnType =
  | 'text'
  | 'number'
  | 'money'
  | 'percentage'
  | 'quantity'
  | 'duration'
  | 'date'
  | 'time'
  | 'timestamp'
  | 'weekday'
  | 'month'
  | 'truth'
  | 'phone'
  | 'email'
  | 'url'
  | 'postcode'
  | 'code'
  | 'country'
  | 'state'
  | 'language'
  | 'person'
  | 'firm'
  | 'list';

/** What is known of one column. Whatever is left out is inferred. */
export interface ColumnOptions {
  readonly type?: ColumnType;
  /** The house style, as one value that is written in it: `'31/12/2024'`, `'£1,200.00'`. */
  readonly style?: string;
  /** Make only changes that keep the meaning; leave blanks blank; or flag and change nothing. */
  readonly mode?: 'format-only' | 'never-fill' | 'leave-alone';
}

export interface CleanOptions {
  /** Rows that are labelled already, such as the `labels` of an earlier result on the same rows. */
  readonly labels?: readonly Label[];
  /** Called with one row at a time, each the most useful in the light of the labels so far. */
  readonly ask?: (values: Row, row: number) => Reply | PromiseLike<Reply>;
  /** `ask` is called until this many rows are labelled, counting `labels`. From 0 to 1,000; 20 by default. */
  readonly maxLabels?: number;
  /** A repair with less confidence than this is only suggested. From 0 to 1; 0.9 by default. */
  readonly minConfidence?: number;
  /** By the name of the column. */
  readonly columns?: Readonly<Record<string, ColumnOptions>>;
  /** The same rows, labels and seed give the same result, on any number of threads. 1 by default. */
  readonly seed?: number;
  /** 1 is the calling thread. By default a small table takes that, and a large one a thread per core. */
  readonly threads?: number;
  /** Gives the result a `recipe`. */
  readonly withRecipe?: boolean;
  /** Makes the call reject with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Something said of one cell. */
export interface Finding {
  /** The row's index in the input. */
  row: number;
  column: string;
  /** In plain words, for people. The wording may change. */
  reason: string;
}

/** A cell that is thought to be wrong. */
export interface Flag extends Finding {
  /** From 0 to 1. */
  confidence: number;
}

export interface Repair extends Flag {
  before: string;
  after: string;
  /** In plain words, and shared by a column's repairs of one kind. */
  pattern: string;
  /** Whether it keeps the cell's meaning, and only writes it more tidily. */
  isTidying: boolean;
}

export interface CleanResult {
  /** A copy of the input, with `repairs` applied. */
  rows: Record<string, string>[];
  repairs: Repair[];
  /** Repairs with less than `minConfidence`, which are not applied. */
  suggestions: Repair[];
  /** Every cell that is thought to be wrong, whether or not it was repaired. */
  flags: Flag[];
  /** Those that were given, then those that `ask` gave. */
  labels: Label[];
  /** Labelled cells that the other labels contradict. Their labels stand all the same. */
  doubts: Finding[];
  /** Each column's type and, unless it is text, a value in its house style. */
  columns: Record<string, { type: ColumnType; style?: string }>;
  /** Columns that could not be judged. */
  unjudged: { column: string; reason: string }[];
  /** With `withRecipe`: the repairs that hold for later rows too, as the text of a recipe's file. */
  recipe?: string;
}

/** The text of a recipe's file, or that text parsed. */
export type Recipe = string | object;

export interface StepOutcome {
  /** Its index in the recipe. */
  step: number;
  title: string;
  rowsBefore: number;
  rowsAfter: number;
  changedCount: number;
  leftCount: number;
}

/** A cell that needs a person. */
export interface Fault {
  /** The index in the input of the row that it came from, or null if a step added the row. */
  row: number | null;
  column: string;
  /** In plain words, for people. The wording may change. */
  reason: string;
}

export interface ApplyResult {
  rows: Record<string, string>[];
  /** Those that are not switched off. */
  steps: StepOutcome[];
  /** The cells that a step could not work out, and left with this `value`. */
  left: (Fault & { step: number; value: string })[];
}

export interface CheckOptions {
  /** Check what the recipe would make of the rows, and not the rows as they are. */
  readonly afterSteps?: boolean;
}

export interface CheckResult {
  passes: boolean;
  /** Those that a type or a rule names, and the rows lack. */
  missingColumns: string[];
  /** `demand` is the type or the rule, in plain words. */
  breaches: (Fault & { demand: string })[];
}
