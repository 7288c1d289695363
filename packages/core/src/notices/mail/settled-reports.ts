import { groupBy } from '@emend/table';
import type { Event } from '../../generated/client';
import { announce } from '../../platform/events/announce';
import { FACTS } from '../../platform/events/kinds';
import type { Transaction } from '../../platform/services/database';
import { inForce } from '../../platform/table/in-force';

/**
 * Finds the reports that these changes are the first to settle, and announces each reporter's together. A report of
 * many cells goes by its first, as in the inbox. Nobody is told of what they did themselves.
 */
export async function announceSettledReports(tx: Transaction, events: readonly Event[]): Promise<void> {
  const changes = events.filter(({ kind }) => kind === 'table.changed');
  for (const [tableId, ofTable] of groupBy(changes, ({ tableId }) => tableId as string)) {
    const versions = ofTable.map(({ facts }) => FACTS['table.changed'].parse(facts).version);
    const reporters = await tx.$queryRaw<{ ownerId: string; versions: number[] }[]>`
      SELECT report."authorId" AS "ownerId", array_agg(report.version) AS versions FROM "Changeset" report,
      LATERAL (
        SELECT "columnId", row FROM "Decision"
        WHERE "tableId" = report."tableId" AND version = report.version ORDER BY row LIMIT 1) cell,
      LATERAL (
        SELECT c.version, c.kind, c."authorId" FROM "Decision" d JOIN "Changeset" c USING ("tableId", version)
        WHERE d."columnId" = cell."columnId" AND d.row = cell.row AND d.version > report.version
          AND d.kind IN ('applied', 'confirmed', 'overturned') AND ${inForce('c')}
        ORDER BY d.version LIMIT 1) settling
      WHERE report."tableId" = ${tableId}::uuid AND report.kind = 'report' AND settling.version = ANY (${versions}::int[])
        AND (settling."authorId" <> report."authorId" OR settling.kind = 'program')
      GROUP BY report."authorId"`;
    for (const { ownerId, versions } of reporters)
      await announce(tx, { kind: 'report.settled', tableId, ownerId, facts: { versions } });
  }
}
