import { ENGINE_VERSION } from '@emend/engine';
import type { Reading } from '@emend/formats/lean';
import { doubtsOf, errorsLeft, flagsOf, type Run, repairsOf, suggestionsOf, typeAndStyle } from './run';

const ENTRIES_PER_CHUNK = 1000;

/** The report as JSON, in chunks, with a line for each flag, repair and suggestion. */
export function* writeReport({ table, settings, notes, setAside }: Reading, run: Run): Iterable<string> {
  const { method, seed, labels, findings } = run;
  const summary = {
    method,
    seed,
    engineVersion: ENGINE_VERSION,
    settings,
    notes,
    columns: table.header.map((name, column) => ({
      name,
      ...typeAndStyle(findings[column]),
      note: findings[column].note,
    })),
    labelledRows: labels.map(({ row }) => row),
    errorsLeft: errorsLeft(run),
  };

  yield* reportChunks(summary, {
    setAside,
    doubts: doubtsOf(run),
    flags: flagsOf(run),
    repairs: repairsOf(table, run),
    suggestions: suggestionsOf(table, run),
  });
}

/** A JSON object with a line for each key of `summary`, and then one for each entry of each list. */
export function* reportChunks(summary: object, lists: Record<string, Iterable<unknown>>): Iterable<string> {
  yield '{\n';
  yield Object.entries(summary)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`)
    .join(',\n');
  for (const [key, entries] of Object.entries(lists)) yield* list(key, entries);
  yield '\n}\n';
}

function* list(key: string, entries: Iterable<unknown>): Iterable<string> {
  let [chunk, count] = [`,\n  "${key}": [`, 0];
  for (const entry of entries) {
    chunk += `${count > 0 ? ',' : ''}\n    ${JSON.stringify(entry)}`;
    if (++count % ENTRIES_PER_CHUNK > 0) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk + (count > 0 ? '\n  ]' : ']');
}
