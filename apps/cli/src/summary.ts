import type { Score } from '@emend/engine';
import { columnTitle } from '@emend/table';
import { counted, printable } from './printable';
import { doubtsOf, type Run } from './run';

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

export function describeRun({ labels, findings }: Run, out: string): string {
  const flagged = findings.reduce((sum, { flags }) => sum + flags.length, 0);
  const repaired = findings.reduce((sum, { proposals }) => sum + proposals.length, 0);
  return `From ${counted(labels.length, 'labelled row')}, flagged ${counted(flagged, 'cell')} and repaired ${repaired}. Wrote ${printable(out)}.`;
}

export const describeScore = (name: string, { precision, recall, f1 }: Score): string =>
  `${name.padEnd(10)} precision ${precision.toFixed(3)}  recall ${recall.toFixed(3)}  F1 ${f1.toFixed(3)}`;

export function describeScores(
  { detection, repair }: { detection: Score; repair: Score },
  knownErrors = false,
): string {
  // Errors that were given away earn no score.
  return [
    ...(knownErrors ? [] : [describeScore('Detection', detection)]),
    describeScore('Repair', repair),
  ].join('\n');
}
