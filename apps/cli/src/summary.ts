import type { Score } from '@emend/engine';
import { counted, printable } from './printable';
import type { Run } from './report';

export function describeRun({ labels, findings }: Run, out: string): string {
  const flagged = findings.reduce((sum, { flags }) => sum + flags.length, 0);
  const repaired = findings.reduce((sum, { proposals }) => sum + proposals.length, 0);
  return `From ${counted(labels.length, 'labelled row')}, flagged ${counted(flagged, 'cell')} and repaired ${repaired}. Wrote ${printable(out)}.`;
}

export function describeScores(
  { detection, repair }: { detection: Score; repair: Score },
  knownErrors = false,
): string {
  const line = (name: string, { precision, recall, f1 }: Score) =>
    `${name.padEnd(10)} precision ${precision.toFixed(3)}  recall ${recall.toFixed(3)}  F1 ${f1.toFixed(3)}`;
  // Errors that were given away earn no score.
  return [...(knownErrors ? [] : [line('Detection', detection)]), line('Repair', repair)].join('\n');
}
