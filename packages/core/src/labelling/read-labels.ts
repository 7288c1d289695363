import { type CellLabel, type LabelledRow, labelFor, valueAt } from '@emend/table';
import type { Prisma } from '../generated/client';
import type { Services } from '../services/services';
import { type ColumnSnapshot, readColumns } from '../snapshot/column-snapshot';
import type { TableHead } from '../snapshot/head';

/** The label changesets in force, now or at a version. A row has at most one. */
export const liveLabels = (version?: number): Prisma.ChangesetWhereInput => ({
  kind: 'label',
  version: { lte: version },
  OR: [{ undoneBy: null }, ...(version === undefined ? [] : [{ undoneBy: { version: { gt: version } } }])],
});

/** Labels are a view of the ledger, so a later edit or undo of the cell changes its label too. */
export function cellLabel({ imported, decided }: ColumnSnapshot, row: number): CellLabel {
  const state = decided.get(row);
  if (!state?.verdict) return { kind: 'unsure' };
  return state.verdict === 'wrong' ? { kind: 'wrong' } : labelFor(valueAt(imported, row), state.value);
}

/** In the order in which they were labelled. */
export async function readLabelledRows({ db }: Services, table: TableHead): Promise<number[]> {
  const changesets = await db.changeset.findMany({
    where: { tableId: table.id, ...liveLabels(table.version) },
    orderBy: { version: 'asc' },
  });
  return changesets.flatMap(({ labelledRow }) => labelledRow ?? []);
}

export async function readLabels(services: Services, table: TableHead): Promise<LabelledRow[]> {
  const [rows, columns] = await Promise.all([
    readLabelledRows(services, table),
    readColumns(services, table),
  ]);
  return rows.map((row) => ({ row, cells: columns.map((column) => cellLabel(column, row)) }));
}
