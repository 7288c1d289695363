// One run of a method on a table, as both `emend clean` and the library make it.

import { type CleanerOptions, labelInSequence, type MethodName, methods, type Watch } from '@emend/engine';
import { schedulerFor } from '@emend/engine/pool';
import {
  byRow,
  type ColumnFindings,
  type LabelledRow,
  type Proposal,
  SURE,
  type Table,
  valueAt,
} from '@emend/table';

export const DEFAULTS = { method: 'joint', labels: 20, seed: 1, minConfidence: SURE } as const;
export const MAXIMA = { labels: 1000, seed: 2 ** 32 - 1, threads: 256 };

export type Ask = Parameters<typeof labelInSequence>[2];

export interface Run {
  readonly method: MethodName;
  readonly seed: number;
  readonly labels: readonly LabelledRow[];
  readonly findings: readonly ColumnFindings[];
  /** Whether a proposal is a repair, which goes into the output, or only a suggestion. */
  isWritten(proposal: Proposal): boolean;
}

interface RunOptions extends Pick<CleanerOptions, 'seed' | 'budget' | 'knownErrors' | 'columns'> {
  readonly method: MethodName;
  readonly threads?: number;
  readonly minConfidence: number;
  /** Rows that are labelled already. They count towards the budget. */
  readonly given?: readonly LabelledRow[];
  /** `count` is how many rows are to be labelled in all. Without it, no more are. */
  asker?(count: number): Ask;
}

export async function runMethod(table: Table, options: RunOptions, watch: Watch): Promise<Run> {
  const { method, seed, budget, knownErrors, columns, minConfidence, given = [], asker } = options;
  const count = Math.min(table.rowCount, methods[method].rowsToLabel({ budget, knownErrors }));
  const scheduler = schedulerFor(table, options.threads);
  try {
    const cleaner = methods[method].open(table, { seed, budget, scheduler, knownErrors, columns });
    const labels = asker ? await labelInSequence(cleaner, count, asker(count), watch, given) : given;
    const findings = await cleaner.clean(labels, watch);
    return { method, seed, labels, findings, isWritten: ({ confidence }) => confidence >= minConfidence };
  } finally {
    await scheduler.close();
  }
}

/** The findings, with only those proposals that go into the output. */
export const writtenOf = ({ findings, isWritten }: Run): ColumnFindings[] =>
  findings.map((found) => ({ ...found, proposals: found.proposals.filter(isWritten) }));

/** The wrong cells expected in the output, or null if the method cannot tell. */
export function errorsLeft({ findings, isWritten }: Run): number | null {
  if (findings.every((found) => found.errorsLeft === undefined)) return null;
  let expected = 0;
  for (const { errorsLeft = 0, proposals } of findings) {
    // The method's estimate takes every proposal as written.
    expected += errorsLeft;
    for (const proposal of proposals) if (!isWritten(proposal)) expected += proposal.confidence;
  }
  return Math.round(expected);
}

/** A column's type, and a value in its house style if it has one. */
export const typeAndStyle = ({ format }: ColumnFindings) => ({
  type: format?.type ?? 'text',
  ...(format?.example && { style: format.example }),
});

// Sorting is stable, so a row's cells stay in column order.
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

const changesOf = (table: Table, { findings }: Run, isListed: (proposal: Proposal) => boolean) =>
  findings
    .flatMap(({ proposals }, column) =>
      proposals.filter(isListed).map(({ row, after, confidence, reason, pattern, isTidying = false }) => {
        const before = valueAt(table.columns[column], row);
        return { row, column, before, after, confidence, reason, pattern, isTidying };
      }),
    )
    .sort(byRow);

export const repairsOf = (table: Table, run: Run) => changesOf(table, run, run.isWritten);

export const suggestionsOf = (table: Table, run: Run) =>
  changesOf(table, run, (proposal) => !run.isWritten(proposal));
