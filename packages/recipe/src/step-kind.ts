import type { Column } from '@emend/table';
import type { Plan } from './plan';
import type { Step, StepOf } from './schema';
import type { Sheet } from './sheet';

/** What becomes of the header. Columns are named by their titles before the step. */
export interface ColumnChange {
  /** Those whose values change where they are. */
  readonly rewrites?: readonly string[];
  /** The names of new columns. They go after the last of `after`, or at the end. */
  readonly adds?: readonly string[];
  readonly after?: readonly string[];
  readonly removes?: readonly string[];
  readonly renames?: readonly [column: string, to: string];
  /** Those that move to the front, in this order. */
  readonly leads?: readonly string[];
}

export interface Output {
  /** The cells of each of `rewrites`, and then of each of `adds`. */
  readonly written?: readonly Column[];
  /** Rows as they are after the step. `column` is a title before the step, or else it is the first column written. */
  readonly failures?: readonly { row: number; reason: string; column?: string }[];
  /** Any other columns whose values are not just those of the plan's `from`, by their ids. */
  readonly merged?: ReadonlyMap<number, Column>;
}

/** One kind of step. Each has a file in `steps/`, and a line in `steps/kinds.ts`. None need heed `where` itself. */
export interface StepKind<Kind extends Step['kind'], Own = StepOf<Kind>> {
  /** In plain words, as an order. */
  describe(step: Own): string;
  /** The fields that name existing columns, with each name put through `rename`. */
  mapColumns(step: Own, rename: (title: string) => string): Partial<Own>;
  /** Throws a StepError if the step's own fields are at odds. */
  change(step: Own): ColumnChange;
  /** For each column written, the columns that its values come from. By default, all that the step names. */
  sources?(step: Own, written: string): readonly string[];
  /** Whether it also reads the columns that it does not name. */
  readsAll?(step: Own): boolean;
  /** For a step on rows. `groups` are the caller's, in place of the step's keys. */
  planRows?(step: Own, sheet: Sheet, plan: Plan, groups?: Int32Array): Pick<Plan, 'from' | 'item' | 'joins'>;
  apply?(step: Own, sheet: Sheet, plan: Plan): Output | Promise<Output>;

  // For a step that looks beyond a row, how it runs on a table that comes in chunks.
  /** It runs once, on the last chunk, or on all of them together. */
  readonly runsOn?: 'last' | 'all';
  /** The first row that must wait for the next chunk. */
  waitsFrom?(plan: Plan): number;
  /** The rows that the next chunk must see above it, ascending. */
  remembers?(step: Own, sheet: Sheet, plan: Plan): number[];
}

/** For a step that writes to `into`, or else to its own column. */
export const ownOrNew = ({ column, into }: { column: string; into?: string }): ColumnChange =>
  into === undefined ? { rewrites: [column] } : { adds: [into], after: [column] };
