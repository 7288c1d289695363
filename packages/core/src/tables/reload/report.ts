import { columnTitle, rowsWhere, type Table } from '@emend/table';
import { z } from 'zod';
import type { PresentRows } from '../../ledger/snapshot/present-rows';
import type { TableHead } from '../../platform/table/head';
import type { DueMark } from '../steps/due-marks';
import { inRows } from '../steps/sheets';
import { findDrift, valueDriftSchema } from './drift';
import type { Evidence } from './evidence';
import type { Matching } from './match-rows';
import type { ReloadRequest } from './reload-request';

/** A new column has no id yet. */
export const driftSchema = z.union([
  z.object({ kind: z.literal('newColumn'), title: z.string() }),
  z.object({ kind: z.literal('missingColumn'), columnId: z.int() }),
  valueDriftSchema.and(z.object({ columnId: z.int() })),
]);

export const recipeReportSchema = z.object({
  fixedCount: z.int(),
  steps: z.array(
    z.object({ id: z.int(), fixedCount: z.int(), proposedCount: z.int(), failureCount: z.int() }),
  ),
});

type Drift = z.infer<typeof driftSchema>;

/** An update need not have every column. */
export function columnDrift(
  { load, columns }: TableHead,
  file: Table,
  { mode, mapping }: ReloadRequest,
): Drift[] {
  const added = mapping.flatMap((to, place) => (to === 'new' ? columnTitle(file.header, place) : []));
  const missing = columns.filter(
    ({ id }) => mode !== 'update' && load.columnIds.includes(id) && !mapping.includes(id),
  );
  return [
    ...added.map((title) => ({ kind: 'newColumn' as const, title })),
    ...missing.map(({ id }) => ({ kind: 'missingColumn' as const, columnId: id })),
  ];
}

/** Of the file's new and changed rows, against the rows that the table has. */
export function valueDrift(
  columns: readonly Evidence[],
  { ids, mask }: PresentRows,
  { rowIds }: Matching,
): Drift[] {
  const fresh = rowsWhere(
    rowIds.length,
    (row) => !mask[rowIds[row]] || columns.some(({ isSame }) => !isSame(row, rowIds[row])),
  );
  return columns.flatMap(({ id: columnId, known, file }) =>
    findDrift(inRows(known, ids), inRows(file, fresh)).map((drift) => ({ ...drift, columnId })),
  );
}

/** A cell that two steps changed counts for each, and once in all. */
export function countByStep(
  steps: readonly { id: number }[],
  due: readonly DueMark[],
): z.infer<typeof recipeReportSchema> {
  const counts = new Map(
    steps.map(({ id }) => [id, { id, fixedCount: 0, proposedCount: 0, failureCount: 0 }]),
  );
  let fixedCount = 0;
  for (const { mark, isProposal } of due) {
    const name = mark.kind !== 'applied' ? 'failureCount' : isProposal ? 'proposedCount' : 'fixedCount';
    if (name === 'fixedCount' && mark.stepIds.length > 0) fixedCount++;
    for (const id of mark.stepIds) {
      const own = counts.get(id);
      if (own) own[name]++;
    }
  }
  const busy = [...counts.values()].filter(
    (own) => own.fixedCount + own.proposedCount + own.failureCount > 0,
  );
  return { fixedCount, steps: busy };
}
