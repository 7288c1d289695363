import type { LabelledRow } from '@emend/table';
import type { Cleaner, Watch } from '../method';

/**
 * Asks about one row at a time, each chosen in the light of all earlier answers, until `count` are labelled,
 * rows run out or the answer is 'stop'. A skipped row does not count, and is not asked about again.
 * The labels that are `given` count, and come first.
 */
export async function labelInSequence(
  cleaner: Pick<Cleaner, 'nextRows'>,
  count: number,
  ask: (row: number, labelsSoFar: readonly LabelledRow[]) => Promise<LabelledRow | 'skip' | 'stop'>,
  watch?: Watch,
  given: readonly LabelledRow[] = [],
): Promise<LabelledRow[]> {
  let labels = [...given];
  const skipped: number[] = [];
  while (labels.length < count) {
    const [row] = await cleaner.nextRows(labels, { count: 1, exclude: skipped }, watch);
    if (row === undefined) break;
    const answer = await ask(row, labels);
    if (answer === 'stop') break;
    if (answer === 'skip') skipped.push(row);
    else labels = [...labels, answer];
  }
  return labels;
}
