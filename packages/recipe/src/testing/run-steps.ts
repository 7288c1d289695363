import { rowAt, type Table, tableFromRows } from '@emend/table';
import { type RunFailure, runRecipe } from '../run-recipe';
import { type Step, stepSchema } from '../schema';

export const rowsOf = (table: Table) => Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));

/** The first of `lines` is the header, in what it takes and in what it gives. */
export async function runSteps(
  steps: readonly (Step | object)[],
  [header, ...rows]: string[][],
  chunkSize = rows.length,
) {
  const tables = [];
  for (let at = 0; at < rows.length; at += chunkSize)
    tables.push(tableFromRows(header, rows.slice(at, at + chunkSize)));
  const failures: RunFailure[] = [];
  const run = runRecipe(
    steps.map((step) => stepSchema.parse(step)),
    header,
    tables,
    (failure) => failures.push(failure),
  );
  const lines = [run.header];
  const inputRows = [];
  for await (const chunk of run.chunks) {
    lines.push(...rowsOf(chunk));
    inputRows.push(...chunk.inputRows);
  }
  return { lines, inputRows, failures, reports: run.reports };
}
