import { packPlan } from '@emend/recipe';
import type { Changeset } from '../../generated/client';
import { storeColumn } from '../../ledger/snapshot/column-parts';
import { packRowIds } from '../../ledger/snapshot/present-rows';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { LAYOUT_FORMAT, type Layout } from '../../platform/table/layouts';
import { liveLoads, readLoads } from '../../platform/table/loads';
import type { Track } from './track';

export type Shape = Pick<Layout, 'columns' | 'script' | 'rowCount' | 'rowIdCount' | 'rowsAt'>;

/** Stores a layout whose bases, rows and plans others hold, unless it is given `rowIds`. */
export async function addLayout(
  tx: Transaction,
  { tableId, version }: Changeset,
  { columns, script, rowCount, rowIdCount, rowsAt }: Shape,
  { loadedAt = version, rowIds }: { loadedAt?: number; rowIds?: Uint32Array } = {},
): Promise<void> {
  await tx.layout.create({
    data: {
      tableId,
      version,
      format: LAYOUT_FORMAT,
      columns,
      script,
      loadVersions: liveLoads(await readLoads(tx, tableId), version).map((load) => load.version),
      loadedAt,
      rowCount,
      rowIdCount,
      rowsAt,
      rowIds: rowIds && packRowIds(rowIds),
    },
    select: { version: true },
  });
}

/** Stores what steps have made of a table, unless it has never had one. `idOf` gives new columns and steps their ids. */
export async function storeTrack(
  tx: Transaction,
  changeset: Changeset,
  before: TableHead,
  track: Track,
  { idOf, stepId, loadedAt }: { idOf: (columnId: number) => number; stepId?: number; loadedAt?: number },
): Promise<void> {
  const { tableId, version } = changeset;
  const { rows, ran, start, rebased } = track;
  if (!before.layout && ran.length === 0) return;
  const hasNewRows = ran.some(({ plan }) => plan.from);
  const shape = {
    columns: track.columns.map((column) => ({
      ...column,
      id: idOf(column.id),
      baseAt: rebased.has(column.id) ? version : column.baseAt,
    })),
    script: [...start.script, ...ran.map((run) => ({ stepId: stepId ?? run.stepId, ranAt: version }))],
    rowCount: rows.length,
    rowIdCount: track.rowIdCount,
    rowsAt: hasNewRows ? version : start.rowsAt,
  };
  await addLayout(tx, changeset, shape, { loadedAt, rowIds: hasNewRows ? rows : undefined });
  for (const { plan, madeRows, lookedUp, ...run } of ran) {
    const packed = { plan: packPlan(plan), madeRows: madeRows && packRowIds(madeRows), lookedUp };
    const data = { tableId, version, stepId: stepId ?? run.stepId, ...packed };
    await tx.stepPlan.create({ data, select: { version: true } });
  }
  for (const { id } of track.columns.filter(({ id }) => rebased.has(id))) {
    const place = { parts: 'BasePart', tableId, version, columnId: idOf(id) } as const;
    await storeColumn(tx, place, (await track.cells(id)).base);
  }
}
