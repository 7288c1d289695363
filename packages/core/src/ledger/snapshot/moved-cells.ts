import { type Column, valueAt } from '@emend/table';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import type { Versions } from '../../platform/table/loads';
import { withoutLapsed } from '../lapsed-findings';
import { type EntriesByRow, readEntries, readEntriesByColumn } from '../read-entries';
import { type CellState, replayCell } from '../replay';
import type { Store } from './present-rows';

// The cells that have had a decision between a snapshot's version and the one that is wanted, earlier or later.

type Wanted = Pick<TableHead, 'id' | 'version'>;
type From = {
  readonly version: number;
  readonly imported: Column;
  readonly undoneFiles: readonly Versions[];
};

/** Few enough that other requests are not kept waiting while they are replayed. */
const CELLS_AT_ONCE = 2500;
/** As many as a few edits or labels touch. */
const FEW_DECISIONS = 500;
const BYTES_PER_DECISION = 1000;

const span = (a: number, b: number) => [Math.min(a, b), Math.max(a, b)];

function replayInto(
  states: Map<number, CellState>,
  { imported, undoneFiles }: From,
  cells: EntriesByRow = new Map(),
) {
  for (const [row, entries] of cells)
    states.set(row, replayCell(valueAt(imported, row), withoutLapsed(entries, undoneFiles)));
  return states;
}

/** Their states at the wanted version, in one column. Inside a transaction, this sees that transaction's own writes. */
export async function readMovedStates(
  db: Transaction,
  { id: tableId, version }: Wanted,
  columnId: number,
  from: From,
): Promise<Map<number, CellState>> {
  const states = new Map<number, CellState>();
  if (from.version === version) return states;
  const [earlier, later] = span(from.version, version);
  const [{ touched }] = await db.$queryRaw<{ touched: number[] }[]>`
    SELECT coalesce(array_agg(DISTINCT row), '{}') AS touched FROM "Decision"
    WHERE "tableId" = ${tableId}::uuid AND "columnId" = ${columnId} AND version > ${earlier} AND version <= ${later}`;
  for (let start = 0; start < touched.length; start += CELLS_AT_ONCE) {
    const rows = touched.slice(start, start + CELLS_AT_ONCE);
    replayInto(states, from, await readEntries(db, { columnId, version, rows }));
  }
  return states;
}

/** Their entries in every column, if they are few. */
function readFewMoves({ db, cache }: Store, { id: tableId, version }: Wanted, fromVersion: number) {
  return cache.load<{ byColumn?: Map<number, EntriesByRow> }>(
    `moves/${tableId}/${fromVersion}/${version}`,
    async () => {
      const [earlier, later] = span(fromVersion, version);
      const touched = await db.$queryRaw<{ columnId: number; row: number }[]>`
        SELECT "columnId", row FROM "Decision"
        WHERE "tableId" = ${tableId}::uuid AND version > ${earlier} AND version <= ${later} LIMIT ${FEW_DECISIONS + 1}`;
      if (touched.length > FEW_DECISIONS) return { value: {}, bytes: BYTES_PER_DECISION };
      const distinct = (field: 'columnId' | 'row') => [...new Set(touched.map((cell) => cell[field]))];
      const byColumn = await readEntriesByColumn(db, {
        columnIds: distinct('columnId'),
        rows: distinct('row'),
        version,
      });
      return { value: { byColumn }, bytes: BYTES_PER_DECISION * (1 + touched.length) };
    },
  );
}

/** As `readMovedStates`, outside a transaction. After a small write, two queries serve all the columns. */
export async function loadMovedStates(services: Store, table: Wanted, columnId: number, from: From) {
  const { byColumn } = await readFewMoves(services, table, from.version);
  return byColumn
    ? replayInto(new Map(), from, byColumn.get(columnId))
    : readMovedStates(services.db, table, columnId, from);
}
