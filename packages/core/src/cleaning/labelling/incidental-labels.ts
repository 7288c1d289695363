import type { LabelledRow } from '@emend/table';
import type { DecisionKind } from '../../generated/client';
import { lookUp } from '../../ledger/look-up';
import { type ColumnSnapshot, stateAt } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { inForce } from '../../platform/table/in-force';
import { cellLabel } from './cell-label';

/** A pattern's cells are alike, and were decided with one look. All of them would drown the labelled rows. */
const CELLS_PER_REVIEW = 8;
/** Bounds the time that a run takes, however long the review has been. */
const MAX_CELLS = 300;

interface DecidedCell {
  readonly columnId: number;
  readonly row: number;
  readonly version: number;
  readonly kind: DecisionKind;
  readonly value: string;
  /** Of a pattern or a bulk fix, and so perhaps never looked at. */
  readonly isReview: boolean;
  /** Its changeset decided no other cell. */
  readonly isAlone: boolean;
}

/** A seeded sample of the cells of each edit, review and verdict in force, newest first. */
const sampleDecisions = ({ db }: Services, { id, version, seed }: TableHead) => db.$queryRaw<DecidedCell[]>`
  SELECT d."columnId", d.row, d.version, d.kind::text, d.value, c.kind = 'review' OR (c.kind = 'edit' AND r.pattern IS NOT NULL) AS "isReview",
         count(*) OVER (PARTITION BY c.version) = 1 AS "isAlone"
  FROM "Changeset" c
  CROSS JOIN LATERAL (
    SELECT *, md5(concat_ws('/', ${seed}::int, version, row)) AS lot FROM "Decision"
    WHERE "tableId" = c."tableId" AND version = c.version AND NOT "isAutomatic"
    ORDER BY lot, "columnId" LIMIT ${CELLS_PER_REVIEW}) d
  LEFT JOIN ${lookUp('Repair', 'd', 'd."repairVersion"')} r ON true
  WHERE c."tableId" = ${id}::uuid AND c.kind IN ('edit', 'review', 'verdict') AND c.version <= ${version} AND ${inForce('c', version)}
  ORDER BY c.version DESC, d.lot, d."columnId"`;

/** What people decided in the grid and in review, outside the labelled rows. A cell's newest decision speaks. */
export async function readIncidentalLabels(
  services: Services,
  table: TableHead,
  columns: readonly ColumnSnapshot[],
  labelled: ReadonlySet<number>,
): Promise<LabelledRow[]> {
  const positionsOf = (columnId: number) =>
    table.columns.flatMap(({ id, heirOf }, position) =>
      id === columnId || heirOf.includes(columnId) ? position : [],
    );
  const rows = new Map<number, LabelledRow['cells']>();
  let cellCount = 0;
  for (const { columnId, row, version, kind, value, isReview, isAlone } of await sampleDecisions(
    services,
    table,
  )) {
    if (labelled.has(row) || (cellCount >= MAX_CELLS && !isAlone)) continue;
    for (const position of positionsOf(columnId)) {
      const { history } = stateAt(columns[position], row);
      // It may have been made on another file's value, or have been carried here by a step.
      const entry = history.findLast((own) => own.version === version || own.carriedFrom?.includes(version));
      if (!entry && (isReview || table.columns[position].id !== columnId)) continue;
      const cells = rows.get(row) ?? columns.map(() => ({ kind: 'unsure' as const }));
      const label =
        isReview && entry?.kind !== 'confirmed'
          ? ({
              kind: kind === 'applied' ? 'accepted' : 'rejected',
              value: entry?.carriedFrom ? entry.value : value,
            } as const)
          : cellLabel(columns[position], row);
      if (label.kind === 'unsure' || cells[position].kind !== 'unsure') continue;
      rows.set(row, cells.with(position, label));
      cellCount++;
    }
  }
  return [...rows].sort(([a], [b]) => a - b).map(([row, cells]) => ({ row, cells, isIncidental: true }));
}
