import type { DecisionKind } from '../generated/client';
import type { Transaction } from '../platform/services/database';

/** By column id, the rows in which a changeset has a decision, or one of some kinds. They ascend. */
export async function readDecidedRows(
  db: Transaction,
  { tableId, version }: { tableId: string; version: number },
  kinds?: readonly DecisionKind[],
): Promise<Map<number, number[]>> {
  // As one text, since the client takes far longer over as many records, or an array.
  const columns = await db.$queryRaw<{ columnId: number; rows: string }[]>`
    SELECT "columnId", json_agg(row ORDER BY row)::text AS rows FROM "Decision"
    WHERE "tableId" = ${tableId}::uuid AND version = ${version} AND coalesce(kind::text = ANY (${kinds ?? null}::text[]), true)
    GROUP BY 1`;
  return new Map(columns.map(({ columnId, rows }) => [columnId, JSON.parse(rows)]));
}

/** Tells whether a changeset has decided a cell already, as it can only once. */
export async function readIsDecided(db: Transaction, changeset: { tableId: string; version: number }) {
  const byColumn = await readDecidedRows(db, changeset);
  const sets = new Map(Array.from(byColumn, ([columnId, rows]) => [columnId, new Set(rows)]));
  return ({ columnId, row }: { columnId: number; row: number }) => sets.get(columnId)?.has(row) ?? false;
}
