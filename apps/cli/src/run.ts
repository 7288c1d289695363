// One run of a method on a table, as both `emend clean` and the library make it.
import { type CleanerOptions, labelInSequence, type MethodName, methods, type Watch } from '@emend/engine';
import { schedulerFor } from '@emend/engine/pool';
import { type ColumnFindings, type LabelledRow, type Table, valueAt } from '@emend/table';

export const DEFAULTS = { method: 'joint', labels: 20, seed: 1 } as const;
export const MAXIMA = { labels: 1000, seed: 2 ** 32 - 1, threads: 256 };

export type Ask = Parameters<typeof labelInSequence>[2];

export interface Run {
  readonly method: MethodName;
  readonly seed: number;
  readonly labels: readonly LabelledRow[];
  readonly findings: readonly ColumnFindings[];
}

interface RunOptions extends Pick<CleanerOptions, 'seed' | 'budget' | 'knownErrors'> {
  readonly method: MethodName;
  readonly threads?: number;
  /** Rows that are labelled already. They count towards the budget. */
  readonly given?: readonly LabelledRow[];
  /** `count` is how many rows are to be labelled in all. */
  asker(count: number): Ask;
}

export async function runMethod(table: Table, options: RunOptions, watch: Watch): Promise<Run> {
  const { method, seed, budget, knownErrors } = options;
  const count = Math.min(table.rowCount, methods[method].rowsToLabel({ budget, knownErrors }));
  const scheduler = schedulerFor(table, options.threads);
  try {
    const cleaner = methods[method].open(table, { seed, budget, scheduler, knownErrors });
    const labels = await labelInSequence(cleaner, count, options.asker(count), watch, options.given);
    return { method, seed, labels, findings: await cleaner.clean(labels, watch) };
  } finally {
    await scheduler.close();
  }
}

/** The wrong cells that the method expects to have left, or null if it cannot tell. */
export function errorsLeft({ findings }: Run): number | null {
  const estimates = findings.flatMap((column) => column.errorsLeft ?? []);
  return estimates.length > 0 ? Math.round(estimates.reduce((sum, estimate) => sum + estimate)) : null;
}

/** Sorting is stable, so a row's cells stay in column order. */
const byRow = (a: { row: number }, b: { row: number }) => a.row - b.row;

export const doubtsOf = ({ findings }: Run) =>
  findings
    .flatMap(({ doubts = [] }, column) => doubts.map(({ row, reason }) => ({ row, column, reason })))
    .sort(byRow);

export const flagsOf = ({ findings }: Run) =>
  findings
    .flatMap(({ flags }, column) =>
      flags.map(({ row, confidence, reason }) => ({ row, column, confidence, reason })),
    )
    .sort(byRow);

export const repairsOf = (table: Table, { findings }: Run) =>
  findings
    .flatMap(({ proposals }, column) =>
      proposals.map(({ row, after, confidence, reason, pattern }) => {
        const before = valueAt(table.columns[column], row);
        return { row, column, before, after, confidence, reason, pattern };
      }),
    )
    .sort(byRow);
