import type { ColumnFindings, FindingList, Proposal } from '@emend/table';
import { inTurns } from '@emend/table/explore';
import type { Services } from '../../platform/services/services';
import { readLabelledRows } from '../labelling/read-labels';
import type { LearningInput } from '../runs/learning-input';
import { areKept, isStoredAlike, type KeptFindings, loadFindings, openFindings } from './stored-findings';

async function countDifferences(
  before: FindingList<Proposal>,
  now: FindingList<Proposal>,
  ignored: ReadonlySet<number>,
) {
  let differences = before.length;
  for (const row of ignored) if (before.placeOf(row) >= 0) differences--;
  let earlier = 0;
  await inTurns(0, now.length, (start, end) => {
    for (let place = start; place < end; place++) {
      const row = now.rows[place];
      if (ignored.has(row)) continue;
      while (earlier < before.length && before.rows[earlier] < row) earlier++;
      if (before.rows[earlier] !== row) differences++;
      else if (before.afterAt(earlier) === now.afterAt(place)) differences--;
    }
  });
  return differences;
}

/**
 * The proposals that were added, dropped or changed since the method's previous run on this file, outside labelled rows.
 * Null if there is no such run, or its findings have been cleared away.
 */
export async function countChanges(
  services: Services,
  { table, method, labels }: LearningInput,
  findings: readonly (ColumnFindings | KeptFindings)[],
): Promise<number | null> {
  const previous = await services.db.run.findFirst({
    where: { tableId: table.id, kind: 'clean', state: 'succeeded', method },
    orderBy: { createdAt: 'desc' },
  });
  if (!previous?.version || previous.version < table.loadedAt) return null;
  const labelled = new Set([
    ...(await readLabelledRows(services, { ...table, version: previous.version })),
    ...labels.flatMap(({ row, isIncidental }) => (isIncidental ? [] : row)),
  ]);
  let changes = 0;
  for (const [position, { id: columnId }] of table.columns.entries()) {
    const [place, found] = [{ runId: previous.id, columnId }, findings[position]];
    if (areKept(found) && (await isStoredAlike(services.db, place, found.runId))) continue;
    const before = await loadFindings(services.db, place);
    if (!before) return null;
    const { proposals } = await openFindings(services.db, found, columnId);
    changes += await countDifferences(before.proposals, proposals, labelled);
  }
  return changes;
}
