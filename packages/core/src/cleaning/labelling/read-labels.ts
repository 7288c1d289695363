import type { LabelledRow } from '@emend/table';
import type { Prisma } from '../../generated/client';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { whereInForce } from '../../platform/table/in-force';
import { cellLabel } from './cell-label';
import { readIncidentalLabels } from './incidental-labels';

/** The label changesets in force, now or at a version. A row has at most one. */
export const liveLabels = (version?: number): Prisma.ChangesetWhereInput => ({
  kind: 'label',
  ...whereInForce(version),
});

/** In the order in which they were labelled. */
export async function readLabelledRows({ db }: Services, table: TableHead): Promise<number[]> {
  const changesets = await db.changeset.findMany({
    where: { tableId: table.id, ...liveLabels(table.version) },
    orderBy: { version: 'asc' },
  });
  return changesets.flatMap(({ labelledRow }) => labelledRow ?? []);
}

/** All that a method learns from: the labelled rows, then the incidental ones. */
export async function readLabels(services: Services, table: TableHead): Promise<LabelledRow[]> {
  const [rows, columns] = await Promise.all([
    readLabelledRows(services, table),
    readColumns(services, table),
  ]);
  return [
    ...rows.map((row) => ({ row, cells: columns.map((column) => cellLabel(column, row)) })),
    ...(await readIncidentalLabels(services, table, columns, new Set(rows))),
  ];
}
