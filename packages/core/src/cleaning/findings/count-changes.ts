import type { ColumnFindings, FindingList, Proposal } from '@emend/table';
import type { Services } from '../../platform/services/services';
import { readLabelledRows } from '../labelling/read-labels';
import type { LearningInput } from '../runs/learning-input';
import { unpackFindings } from './packing';

function countDifferences(
  before: FindingList<Proposal>,
  now: FindingList<Proposal>,
  ignored: ReadonlySet<number>,
) {
  let differences = before.rows.filter((row) => !ignored.has(row)).length;
  for (const [at, row] of now.rows.entries()) {
    if (ignored.has(row)) continue;
    const place = before.placeOf(row);
    if (place < 0) differences++;
    else if (before.afterAt(place) === now.afterAt(at)) differences--;
  }
  return differences;
}

/**
 * The proposals that were added, dropped or changed since the method's previous run on this file, outside labelled rows.
 * Null if there is no such run, or its findings have been cleared away.
 */
export async function countChanges(
  services: Services,
  { table, method, labels }: LearningInput,
  findings: readonly ColumnFindings[],
): Promise<number | null> {
  const previous = await services.db.run.findFirst({
    where: { tableId: table.id, kind: 'clean', state: 'succeeded', method },
    orderBy: { createdAt: 'desc' },
    include: { findings: { orderBy: { column: { position: 'asc' } } } },
  });
  if (!previous?.version || previous.version < table.loadedAt || previous.findings.length === 0) return null;
  const labelled = new Set([
    ...(await readLabelledRows(services, { ...table, version: previous.version })),
    ...labels.flatMap(({ row, isIncidental }) => (isIncidental ? [] : row)),
  ]);
  let changes = 0;
  for (const [position, { bytes }] of previous.findings.entries()) {
    const { proposals } = await unpackFindings(bytes);
    changes += countDifferences(proposals, findings[position].proposals, labelled);
  }
  return changes;
}
