// One run of a method on a table, as both `emend clean` and the library make it.

import { type CleanerOptions, labelInSequence, type MethodName, methods, type Watch } from '@emend/engine';
import { type Pool, schedulerFor } from '@emend/engine/pool';
import {
  byRow,
  type ColumnFindings,
  type FindingList,
  type Flag,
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
  /** For each column, a byte a proposal: 1 for a repair, which goes into the output, and 0 for a suggestion. */
  readonly written: readonly Uint8Array[];
}

interface RunOptions extends Pick<CleanerOptions, 'seed' | 'budget' | 'knownErrors' | 'columns'> {
  readonly method: MethodName;
  readonly threads?: number;
  /** Threads that have started already. They are stopped at the end. */
  readonly pool?: Pool;
  readonly minConfidence: number;
  /** Rows that are labelled already. They count towards the budget. */
  readonly given?: readonly LabelledRow[];
  /** `count` is how many rows are to be labelled in all. Without it, no more are. */
  asker?(count: number): Ask;
}

export async function runMethod(table: Table, options: RunOptions, watch: Watch): Promise<Run> {
  const { method, seed, budget, knownErrors, columns, minConfidence, given = [], asker } = options;
  const count = Math.min(table.rowCount, methods[method].rowsToLabel({ budget, knownErrors }));
  const scheduler = options.pool ?? schedulerFor(table, options.threads);
  try {
    const cleaner = methods[method].open(table, { seed, budget, scheduler, knownErrors, columns });
    const labels = asker ? await labelInSequence(cleaner, count, asker(count), watch, given) : given;
    const findings = await cleaner.clean(labels, watch);
    return {
      method,
      seed,
      labels,
      findings,
      written: findings.map((found) => asSureAs(found, minConfidence)),
    };
  } finally {
    await scheduler.close();
  }
}

function asSureAs({ proposals: { confidences } }: ColumnFindings, least: number): Uint8Array {
  const marks = new Uint8Array(confidences.length);
  for (let place = 0; place < marks.length; place++) marks[place] = Number(confidences[place] >= least);
  return marks;
}

/** A column's proposals that go into the output. */
export const repairsIn = ({ findings, written }: Run, column: number): FindingList<Proposal> =>
  findings[column].proposals.where((place) => written[column][place]);

export const suggestionsIn = ({ findings, written }: Run, column: number): FindingList<Proposal> =>
  findings[column].proposals.where((place) => !written[column][place]);

/** The wrong cells expected in the output, or null if the method cannot tell. */
export function errorsLeft(run: Run): number | null {
  const { findings } = run;
  if (findings.every((found) => found.errorsLeft === undefined)) return null;
  let expected = 0;
  for (const [column, { errorsLeft = 0 }] of findings.entries()) {
    // The method's estimate takes every proposal as written.
    expected += errorsLeft;
    for (const confidence of suggestionsIn(run, column).confidences) expected += confidence;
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

/** What `describe` makes of each finding in the columns' lists, by row and then by column. It may pass one over. */
function* cellByCell<Entry>(
  lists: readonly FindingList<Flag>[],
  describe: (row: number, column: number, place: number) => Entry | false,
): Iterable<Entry> {
  const rows = lists.map((list) => list.rows);
  const places = new Uint32Array(lists.length);
  for (let row = 0, next = Infinity; row < Infinity; row = next, next = Infinity) {
    for (let column = 0; column < rows.length; column++) {
      const own = rows[column];
      if (places[column] < own.length && own[places[column]] === row) {
        const entry = describe(row, column, places[column]++);
        if (entry) yield entry;
      }
      if (places[column] < own.length) next = Math.min(next, own[places[column]]);
    }
  }
}

export function flagsOf({ findings }: Run) {
  const lists = findings.map(({ flags }) => flags);
  return cellByCell(lists, (row, column, place) => ({
    row,
    column,
    confidence: lists[column].confidences[place],
    reason: lists[column].reasonAt(place),
  }));
}

function changesOf(table: Table, { findings, written }: Run, mark: number) {
  const lists = findings.map(({ proposals }) => proposals);
  return cellByCell(lists, (row, column, place) => {
    if (written[column][place] !== mark) return false;
    const { after, confidence, reason, pattern, isTidying = false } = lists[column].at(place);
    const before = valueAt(table.columns[column], row);
    return { row, column, before, after, confidence, reason, pattern, isTidying };
  });
}

export const repairsOf = (table: Table, run: Run) => changesOf(table, run, 1);

export const suggestionsOf = (table: Table, run: Run) => changesOf(table, run, 0);
