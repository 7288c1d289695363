import { groupBy, valueAt } from '@emend/table';
import { preview } from '../plain-words';
import { Refusal } from '../platform/refusal';
import { given, inBatches } from '../platform/services/given';
import type { Services } from '../platform/services/services';
import { atVersion, type ColumnHead, checkRow, columnOf, type TableHead } from '../platform/table/head';
import { loadEvents } from '../platform/table/loads';
import type { LedgerWriter } from './changeset';
import { lookUp } from './look-up';
import type { CellState } from './replay';
import { type ColumnSnapshot, readColumn, stateAt } from './snapshot/column-snapshot';
import { readImportedColumn } from './snapshot/imported-column';
import { readMovedRows, readStatesOf } from './snapshot/moved-cells';
import { notPresent, readPresentRows } from './snapshot/present-rows';

export interface CellAddress {
  readonly columnId: number;
  readonly row: number;
}

export const addressOf = ({ columnId, row }: CellAddress) => `${columnId}/${row}`;

/** A cell as its writer saw it. */
export interface SeenCell {
  readonly column: ColumnHead;
  readonly row: number;
  /** Read before the transaction, to keep the lock short. */
  readonly snapshot: ColumnSnapshot;
}

export const nameCell = ({ column, row }: Pick<SeenCell, 'column' | 'row'>) =>
  `${column.title} in row ${row + 1}`;

export async function readSeenCells(
  services: Services,
  table: TableHead,
  basedOn: number,
  addresses: readonly CellAddress[],
): Promise<SeenCell[]> {
  const columns = new Map<number, Omit<SeenCell, 'row'>>();
  const cells: SeenCell[] = [];
  for (const { columnId, row } of addresses) {
    checkRow(table, row);
    const seen = columns.get(columnId) ?? {
      column: columnOf(table, columnId),
      snapshot: await readColumn(services, atVersion(table, basedOn), columnId),
    };
    if (!seen.snapshot.present[row]) throw notPresent(row);
    columns.set(columnId, seen);
    cells.push({ column: seen.column, snapshot: seen.snapshot, row });
  }
  return cells;
}

/**
 * The version that an edit of these cells may count as based on. Steps that have left the cells as they were do not stand in
 * its way, as a load does.
 */
export async function pastOtherSteps(
  services: Services,
  table: TableHead,
  basedOn: number,
  cells: readonly SeenCell[],
): Promise<number> {
  if (basedOn >= table.loadedAt || loadEvents(table.loads).some((at) => at > basedOn)) return basedOn;
  const { mask } = await readPresentRows(services, table);
  for (const [columnId, own] of groupBy(cells, ({ column }) => column.id)) {
    const seen = await readImportedColumn(services, atVersion(table, basedOn), columnId);
    const now = await readImportedColumn(services, table, columnId);
    if (own.some(({ row }) => !mask[row] || valueAt(seen, row) !== valueAt(now, row))) return basedOn;
  }
  return table.loadedAt;
}

/** Those of these cells that have had a decision since they were seen, counting what the writer has appended so far. */
async function findMoved<Cell extends SeenCell>(
  writer: LedgerWriter,
  cells: readonly Cell[],
): Promise<Cell[]> {
  const { tx, table, committed } = writer;
  const moved: Cell[][] = [];
  for (const [id, inColumn] of groupBy(cells, ({ column }) => column.id)) {
    for (const [since, alike] of groupBy(inColumn, ({ snapshot }) => snapshot.version)) {
      const read = async () => new Set(await readMovedRows(tx, table, id, alike[0].snapshot));
      const rows = await (table.version === committed ? writer.once(`moved/${id}/${since}`, read) : read());
      moved.push(alike.filter(({ row }) => rows.has(row)));
    }
  }
  return moved.flat();
}

/** Tells the state of any of those. */
export async function readMoves(
  writer: LedgerWriter,
  cells: readonly SeenCell[],
): Promise<(cell: SeenCell) => CellState | undefined> {
  const moved = new Map<number, ReadonlyMap<number, CellState>>();
  for (const [id, own] of groupBy(await findMoved(writer, cells), ({ column }) => column.id)) {
    const rows = own.map(({ row }) => row);
    moved.set(id, await readStatesOf(writer.tx, writer.table, id, own[0].snapshot, rows));
  }
  return ({ column, row }) => moved.get(column.id)?.get(row);
}

/** Tells the state of any of them as it is now. */
export async function readStatesNow(writer: LedgerWriter, cells: readonly SeenCell[]) {
  const movedState = await readMoves(writer, cells);
  return (cell: SeenCell): CellState => movedState(cell) ?? stateAt(cell.snapshot, cell.row);
}

/** The cells, each with that state. */
export async function withStates<Cell extends SeenCell>(
  writer: LedgerWriter,
  cells: readonly Cell[],
): Promise<(Cell & { state: CellState })[]> {
  const stateOf = await readStatesNow(writer, cells);
  return cells.map((cell) => ({ ...cell, state: stateOf(cell) }));
}

/** The one of these cells that has the newest decision which its writer has not seen, and who made that. */
async function findConflict<Cell extends SeenCell>(
  writer: LedgerWriter,
  cells: readonly Cell[],
  harmless: readonly string[],
) {
  let conflict: { cell: Cell; name: string; version: number } | undefined;
  for (const batch of inBatches(await findMoved(writer, cells))) {
    const seen = given(batch, {
      columnId: ['int', ({ column }) => column.id],
      row: ['int', ({ row }) => row],
      seen: ['int', ({ snapshot }) => snapshot.version],
    });
    const [newer] = await writer.tx.$queryRaw<{ place: number; name: string; version: number }[]>`
      WITH newest AS (
        SELECT place, d."tableId", d.version FROM ${seen} given JOIN ${lookUp('Decision', 'given')} d ON true
        WHERE d.version > seen AND d.kind::text <> ALL (${harmless}::text[])
        ORDER BY d.version DESC LIMIT 1)
      SELECT place, version, CASE WHEN c.kind = 'program' THEN 'A program' ELSE u.name END AS name
      FROM newest JOIN "Changeset" c USING ("tableId", version) JOIN "User" u ON u.id = c."authorId"`;
    if (newer && newer.version > (conflict?.version ?? 0))
      conflict = { ...newer, cell: batch[newer.place - 1] };
  }
  return conflict;
}

/** Refuses to write over a decision that the writer has not seen, and shows them both values. */
export async function refuseConflicts(
  writer: LedgerWriter,
  cells: readonly (SeenCell & { rightValue?: string })[],
  harmless: readonly string[] = ['rejected', 'flagged', 'proposed'],
): Promise<void> {
  const newer = await findConflict(writer, cells, harmless);
  if (!newer) return;
  const [{ state, rightValue, ...cell }] = await withStates(writer, [newer.cell]);
  const yours = rightValue === undefined ? '' : `, and you gave “${preview(rightValue)}”`;
  throw new Refusal(
    'conflict',
    `${newer.name} got to ${nameCell(cell)} first. It now says “${preview(state.value)}”${yours}.`,
  );
}
