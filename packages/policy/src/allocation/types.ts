import type { Tally } from '../scores';

/** A record in one column. Where some of it was earned in the columns that this one came from, `own` is the rest. */
export type Standing = Tally & { readonly own?: Tally };

export interface Knowledge {
  readonly columns: readonly number[];
  /** A byte a row; absent means all rows. */
  readonly rows?: Uint8Array;
}

export interface Candidate {
  readonly id: string;
  readonly hourlyCost: number;
  /** The most open tasks that they may have; may be Infinity. */
  readonly capacity: number;
  /** Their open tasks now. */
  readonly load: number;
  readonly hiddenColumns: readonly number[];
  /** With none, they may be asked about anything they can see; otherwise only about this. */
  readonly knowledge: readonly Knowledge[];
  /** The job names them personally, which lifts the limit that `knowledge` sets. */
  readonly isNamed: boolean;
  /** By column, for this kind of task. */
  readonly record: ReadonlyMap<number, Standing>;
}

/** One task: a cell, or a whole pattern, which goes to one person who can take all its rows. */
export interface Work {
  readonly column: number;
  readonly rows: readonly number[];
  readonly minutes: number;
  /** Never asked: nobody validates their own work. */
  readonly authors?: readonly string[];
  /** Never asked: they handed it back. */
  readonly declined?: readonly string[];
  /** Asked only if nobody else is free. */
  readonly involved?: readonly string[];
  /** It was sent back, and goes to this person if they can take it. */
  readonly returnTo?: string;
}

/** `money` and `minutes` are what is left. */
export interface Budget {
  readonly people?: number;
  readonly money?: number;
  readonly minutes?: number;
}

export interface AllocationInput {
  /** Most urgent first. */
  readonly work: readonly Work[];
  readonly people: readonly Candidate[];
  readonly budget: Budget;
  /** Those who already count against `budget.people`. */
  readonly engaged?: readonly string[];
}

/** The step that set the chosen person apart from their closest rival. */
export type Ground = 'sentBack' | 'onlyOne' | 'coverage' | 'expertise' | 'otherColumns' | 'cost' | 'load';

/** The limit that stopped whoever came nearest to taking the task. */
export type Obstacle =
  'nobody' | 'hidden' | 'unknown' | 'ownWork' | 'declined' | 'capacity' | 'people' | 'money' | 'minutes';

export type Placement =
  | {
      readonly person: string;
      readonly cost: number;
      readonly ground: Ground;
      readonly isDeclared: boolean;
      readonly tally: Tally;
    }
  | { readonly person: null; readonly obstacle: Obstacle };
