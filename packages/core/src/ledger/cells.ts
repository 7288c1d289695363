import { groupBy, valueAt } from '@emend/table';
import { preview } from '../plain-words';
import { Refusal } from '../platform/refusal';
import type { Services } from '../platform/services/services';
import { atVersion, type ColumnHead, checkRow, columnOf, type TableHead } from '../platform/table/head';
import { loadEvents } from '../platform/table/loads';
import type { LedgerWriter } from './changeset';
import { lookUp } from './look-up';
import type { CellState } from './replay';
import { type ColumnSnapshot, readColumn, stateAt } from './snapshot/column-snapshot';
import { readImportedColumn } from './snapshot/imported-column';
import { readMovedStates } from './snapshot/moved-cells';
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
    cells.push({ ...seen, row });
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

/** The cells with their states as they are now, counting what the writer has appended. */
export async function withStates<Cell extends SeenCell>(
  { tx, table }: LedgerWriter,
  cells: readonly Cell[],
): Promise<(Cell & { state: CellState })[]> {
  const moved = new Map<number, Map<number, CellState>>();
  const result = [];
  for (const cell of cells) {
    const { id } = cell.column;
    const states = moved.get(id) ?? (await readMovedStates(tx, table, id, cell.snapshot));
    moved.set(id, states);
    result.push({ ...cell, state: states.get(cell.row) ?? stateAt(cell.snapshot, cell.row) });
  }
  return result;
}

/** Refuses to write over a decision that the writer has not seen, and shows them both values. */
export async function refuseConflicts(
  writer: LedgerWriter,
  cells: readonly (SeenCell & { rightValue?: string })[],
  harmless: readonly string[] = ['rejected', 'flagged', 'proposed'],
): Promise<void> {
  const [newer] = await writer.tx.$queryRaw<{ place: number; name: string }[]>`
    WITH newest AS (
      SELECT place, d."tableId", d.version
      FROM unnest(${cells.map(({ column }) => column.id)}::int[], ${cells.map(({ row }) => row)}::int[],
                  ${cells.map(({ snapshot }) => snapshot.version)}::int[])
           WITH ORDINALITY AS given ("columnId", row, seen, place)
      JOIN ${lookUp('Decision', 'given')} d ON true
      WHERE d.version > seen AND d.kind::text <> ALL (${harmless}::text[])
      ORDER BY d.version DESC LIMIT 1)
    SELECT place::int, CASE WHEN c.kind = 'program' THEN 'A program' ELSE u.name END AS name
    FROM newest JOIN "Changeset" c USING ("tableId", version) JOIN "User" u ON u.id = c."authorId"`;
  if (!newer) return;
  const [{ state, rightValue, ...cell }] = await withStates(writer, [cells[newer.place - 1]]);
  const yours = rightValue === undefined ? '' : `, and you gave “${preview(rightValue)}”`;
  throw new Refusal(
    'conflict',
    `${newer.name} got to ${nameCell(cell)} first. It now says “${preview(state.value)}”${yours}.`,
  );
}
