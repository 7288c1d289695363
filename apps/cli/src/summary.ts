import { type Score, scoreAgainst } from '@emend/engine';
import { type ColumnFindings, columnTitle, countRows } from '@emend/table';
import { counted, printable } from './printable';
import { doubtsOf, type Run } from './run';
import type { Truth } from './truth';

/** Why some columns could not be judged: each reason once, after the columns that it holds for. */
export function describeColumnNotes(header: readonly string[], { findings }: Run): string[] {
  const titles = new Map<string, string[]>();
  findings.forEach(({ note }, column) => {
    if (note) titles.set(note, [...(titles.get(note) ?? []), columnTitle(header, column)]);
  });
  return [...titles].map(([note, columns]) => `${columns.join(', ')}: ${note}`);
}

/** Rows count from 1 here, as they do in the questions. */
export const describeDoubts = (header: readonly string[], run: Run): string[] =>
  doubtsOf(run).map(
    ({ row, column, reason }) =>
      `Check your label of ${columnTitle(header, column)} in row ${row + 1}: ${reason}`,
  );

export function describeRun(run: Run, { out, report }: { out: string; report?: string }): string {
  const total = (count: (found: ColumnFindings) => number) =>
    run.findings.reduce((sum, found) => sum + count(found), 0);
  const proposed = total(({ proposals }) => proposals.length);
  const written = run.written.reduce((sum, marks) => sum + countRows(marks), 0);
  const flaggedOnly = total(({ flags }) => flags.length) - proposed;
  const lines = [
    `Wrote ${printable(out)} with ${counted(written, 'repair')}, from ${counted(run.labels.length, 'labelled row')}.`,
  ];
  const suggested = proposed - written;
  if (suggested > 0)
    lines.push(`Not written: ${counted(suggested, 'suggestion')} that Emend is less sure of.`);
  if (flaggedOnly > 0)
    lines.push(`Not changed: ${counted(flaggedOnly, 'cell')} that may be wrong, with no value to suggest.`);
  if (lines.length > 1) {
    const listing =
      report === undefined ? 'Add --report report.json to list these.' : `${printable(report)} lists these.`;
    lines.push(
      suggested > 0 ? `${listing} To write suggestions, use --review or --min-confidence.` : listing,
    );
  }
  return lines.join('\n');
}

export const describeScore = (name: string, { precision, recall, f1 }: Score): string =>
  `${name.padEnd(10)} precision ${precision.toFixed(3)}  recall ${recall.toFixed(3)}  F1 ${f1.toFixed(3)}`;

export function describeScores(truth: Truth, run: Run, knownErrors = false): string {
  const { detection, repair, chosen } = scoreAgainst(truth, run.findings, run.written);
  // Errors that were given away earn no score.
  return [
    ...(knownErrors ? [] : [describeScore('Detection', detection)]),
    describeScore('Written', chosen),
    describeScore('Repair', repair),
  ].join('\n');
}
