import { ENGINE_VERSION } from '@emend/engine';
import type { Reading } from '@emend/formats/lean';
import { type ColumnFindings, type LabelledRow, valueAt } from '@emend/table';

const ENTRIES_PER_CHUNK = 1000;

export interface Run {
  readonly method: string;
  readonly seed: number;
  readonly labels: readonly LabelledRow[];
  readonly findings: readonly ColumnFindings[];
}

/** The wrong cells that the method expects to have left, or null if it cannot tell. */
function errorsLeft({ findings }: Run): number | null {
  const estimates = findings.flatMap((column) => column.errorsLeft ?? []);
  return estimates.length > 0 ? Math.round(estimates.reduce((sum, estimate) => sum + estimate)) : null;
}

export const doubtsOf = ({ findings }: Run) =>
  findings
    .flatMap(({ doubts = [] }, column) => doubts.map(({ row, reason }) => ({ row, column, reason })))
    .sort(byRow);

/** The report as JSON, in chunks, with a line for each flag and repair. */
export function* writeReport({ table, settings, notes, setAside }: Reading, run: Run): Iterable<string> {
  const { method, seed, labels, findings } = run;
  const summary = {
    method,
    seed,
    engineVersion: ENGINE_VERSION,
    settings,
    notes,
    columns: table.header.map((name, column) => ({ name, note: findings[column].note })),
    labelledRows: labels.map(({ row }) => row),
    errorsLeft: errorsLeft(run),
  };
  const flags = findings.flatMap(({ flags }, column) =>
    flags.map(({ row, confidence, reason }) => ({ row, column, confidence, reason })),
  );
  const repairs = findings.flatMap(({ proposals }, column) =>
    proposals.map(({ row, after, confidence, reason, pattern }) => {
      const before = valueAt(table.columns[column], row);
      return { row, column, before, after, confidence, reason, pattern };
    }),
  );

  yield '{\n';
  yield Object.entries(summary)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`)
    .join(',\n');
  yield* list('setAside', setAside);
  yield* list('doubts', doubtsOf(run));
  yield* list('flags', flags.sort(byRow));
  yield* list('repairs', repairs.sort(byRow));
  yield '\n}\n';
}

/** Sorting is stable, so a row's cells stay in column order. */
const byRow = (a: { row: number }, b: { row: number }) => a.row - b.row;

function* list(key: string, entries: readonly object[]): Iterable<string> {
  yield `,\n  "${key}": [`;
  for (let start = 0; start < entries.length; start += ENTRIES_PER_CHUNK) {
    const lines = entries
      .slice(start, start + ENTRIES_PER_CHUNK)
      .map((entry) => `\n    ${JSON.stringify(entry)}`);
    yield (start > 0 ? ',' : '') + lines.join(',');
  }
  yield entries.length > 0 ? '\n  ]' : ']';
}
