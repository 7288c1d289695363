import type { Versions } from '../platform/table/loads';
import type { Entry } from './replay';

const isFinding = ({ kind, personId }: Entry) =>
  personId === null && (kind === 'flagged' || kind === 'proposed');

/**
 * What programs found while a file was in force goes with that file's undo, even in a cell that it left alone, as they
 * judged the cell by the file's other rows. What was acted on meanwhile stays.
 */
export function withoutLapsed(entries: readonly Entry[], undoneFiles: readonly Versions[]): readonly Entry[] {
  if (undoneFiles.length === 0) return entries;
  const isOnUndoneFile = ({ version }: Entry) =>
    undoneFiles.some(({ from, to }) => from < version && version < to);
  const actedAt = entries.findLast((entry) => isOnUndoneFile(entry) && !isFinding(entry))?.version ?? 0;
  return entries.filter((entry) => !isOnUndoneFile(entry) || entry.version <= actedAt);
}
