import { type CellWrite, type Column, valueAt, withWrites } from '@emend/table';
import { type CellState, type LiveDecision, replayCell } from '../ledger/replay';
import type { Transaction } from '../services/database';
import type { Services } from '../services/services';
import type { TableHead } from './head';
import { readImportedColumn } from './imported-column';

/** A column at one version: the import plus the ledger. Never changed once made. */
export interface ColumnSnapshot {
  readonly version: number;
  readonly imported: Column;
  readonly current: Column;
  /** By row, for the cells that the ledger speaks of. */
  readonly decided: ReadonlyMap<number, CellState>;
}

const BYTES_PER_DECIDED_CELL = 160;

/** The live decisions, as of version `to`, of every cell that was touched between the two versions. */
async function readTouchedCells(
  db: Transaction,
  tableId: string,
  columnId: number,
  from: number,
  to: number,
) {
  const [earlier, later] = [Math.min(from, to), Math.max(from, to)];
  const decisions = await db.$queryRaw<(LiveDecision & { row: number; live: boolean })[]>`
    SELECT d.row, d.kind::text, d.value, d.version <= ${to} AND d.kind <> 'undone' AND undo.version IS NULL AS live
    FROM "Decision" d
    LEFT JOIN "Changeset" undo ON undo."tableId" = d."tableId" AND undo.undoes = d.version AND undo.version <= ${to}
    WHERE d."columnId" = ${columnId} AND d.version <= ${later} AND d.row IN (
      SELECT row FROM "Decision"
      WHERE "tableId" = ${tableId}::uuid AND "columnId" = ${columnId} AND version > ${earlier} AND version <= ${later})
    ORDER BY d.version`;
  const cells = new Map<number, LiveDecision[]>();
  for (const decision of decisions) {
    const live = cells.get(decision.row) ?? [];
    if (decision.live) live.push(decision);
    cells.set(decision.row, live);
  }
  return cells;
}

/** Moves a snapshot forward or back. Inside a transaction, this sees that transaction's own writes. */
export async function moveSnapshot(
  db: Transaction,
  { id: tableId, version }: Pick<TableHead, 'id' | 'version'>,
  columnId: number,
  snapshot: ColumnSnapshot,
): Promise<ColumnSnapshot> {
  if (snapshot.version === version) return snapshot;
  const touched = await readTouchedCells(db, tableId, columnId, snapshot.version, version);
  if (touched.size === 0) return { ...snapshot, version };
  const decided = new Map(snapshot.decided);
  const writes: CellWrite[] = [];
  for (const [row, decisions] of touched) {
    const state = replayCell(valueAt(snapshot.imported, row), decisions);
    decided.set(row, state);
    if (state.value !== valueAt(snapshot.current, row)) writes.push({ row, value: state.value });
  }
  return { version, imported: snapshot.imported, current: withWrites(snapshot.current, writes), decided };
}

/** The column at `table.version`, which may be any version. */
export function readColumn(services: Services, table: TableHead, columnId: number): Promise<ColumnSnapshot> {
  const { db, cache } = services;
  const key = `snapshot/${columnId}`;
  return cache.share(`${key}/${table.version}`, async () => {
    const imported = await readImportedColumn(services, columnId);
    const newest = () =>
      cache.get<ColumnSnapshot>(key) ?? { version: 0, imported, current: imported, decided: new Map() };
    const snapshot = await moveSnapshot(db, table, columnId, newest());
    if (snapshot.version > newest().version) {
      const { current, decided } = snapshot;
      const bytes =
        current.codes.byteLength + 8 * current.values.length + BYTES_PER_DECIDED_CELL * decided.size;
      cache.set(key, snapshot, bytes);
    }
    return snapshot;
  });
}

export const readColumns = (services: Services, table: TableHead): Promise<ColumnSnapshot[]> =>
  Promise.all(table.columns.map(({ id }) => readColumn(services, table, id)));
