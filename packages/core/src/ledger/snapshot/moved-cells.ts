import { valueAt } from '@emend/table';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { withoutLapsed } from '../lapsed-findings';
import { type EntriesByRow, readEntries, readEntriesByColumn } from '../read-entries';
import { type CellState, replayCell } from '../replay';
import type { Base } from './packed-cells';
import type { Store } from './present-rows';

// The cells that have had a decision between a snapshot's version and the one that is wanted, earlier or later.

type Wanted = Pick<TableHead, 'id' | 'version'>;
type From = Base & { readonly version: number };

/** The most cells of a column that a snapshot holds as objects. */
export const MOST_LOOSE = 10_000;
/** Few enough that other requests are not kept waiting while they are replayed. */
const CELLS_AT_ONCE = 1000;
/** As many as a few edits or labels touch. */
const FEW_DECISIONS = 500;
const BYTES_PER_DECISION = 1000;

const span = (a: number, b: number) => [Math.min(a, b), Math.max(a, b)];

function replayInto(
  states: Map<number, CellState>,
  { imported, undoneFiles }: Base,
  cells: EntriesByRow = new Map(),
) {
  for (const [row, entries] of cells)
    states.set(row, replayCell(valueAt(imported, row), withoutLapsed(entries, undoneFiles)));
  return states;
}

export async function readStatesOf(
  db: Transaction,
  { version }: Wanted,
  columnId: number,
  from: Base,
  touched: readonly number[],
) {
  const states = new Map<number, CellState>();
  for (let start = 0; start < touched.length; start += CELLS_AT_ONCE) {
    const rows = touched.slice(start, start + CELLS_AT_ONCE);
    replayInto(states, from, await readEntries(db, { columnId, version, rows }));
  }
  return states;
}

/** Their rows, in one column. Inside a transaction, this sees that transaction's own writes. */
export async function readMovedRows(
  db: Transaction,
  table: Wanted,
  columnId: number,
  from: From,
): Promise<number[]> {
  if (from.version === table.version) return [];
  const [earlier, later] = span(from.version, table.version);
  const [{ touched }] = await db.$queryRaw<{ touched: number[] }[]>`
    SELECT coalesce(array_agg(DISTINCT row), '{}') AS touched FROM "Decision"
    WHERE "tableId" = ${table.id}::uuid AND "columnId" = ${columnId} AND version > ${earlier} AND version <= ${later}`;
  return touched;
}

/** And their states at the wanted version. */
export const readMovedStates = async (db: Transaction, table: Wanted, columnId: number, from: From) =>
  readStatesOf(db, table, columnId, from, await readMovedRows(db, table, columnId, from));

interface Moves {
  /** By column id, a row for each decision. Null where there are more than `MOST_LOOSE`. */
  readonly touched: ReadonlyMap<number, readonly number[] | null>;
  /** Their entries in every column, if they are few. */
  readonly byColumn?: Map<number, EntriesByRow>;
}

export function readMoves({ db, cache }: Store, { id: tableId, version }: Wanted, fromVersion: number) {
  return cache.load<Moves>(`moves/${tableId}/${fromVersion}/${version}`, async () => {
    const [earlier, later] = span(fromVersion, version);
    const columns = await db.$queryRaw<{ columnId: number; rows: number[] | null }[]>`
      SELECT "columnId", CASE WHEN count(*) <= ${MOST_LOOSE} THEN array_agg(row) END AS rows FROM "Decision"
      WHERE "tableId" = ${tableId}::uuid AND version > ${earlier} AND version <= ${later} GROUP BY "columnId"`;
    const touched = new Map(columns.map(({ columnId, rows }) => [columnId, rows]));
    const all = columns.flatMap(({ rows }) => rows ?? []);
    if (all.length > FEW_DECISIONS || columns.some(({ rows }) => !rows))
      return { value: { touched }, bytes: BYTES_PER_DECISION + 8 * all.length };
    const rows = [...new Set(all)];
    const byColumn = await readEntriesByColumn(db, { columnIds: [...touched.keys()], rows, version });
    return { value: { touched, byColumn }, bytes: BYTES_PER_DECISION * (1 + all.length) };
  });
}

/**
 * As `readMovedStates`, outside a transaction. After a small write, two queries serve all the columns. Undefined if there
 * are more than `most` decisions, which must not be over `MOST_LOOSE`.
 */
export async function loadMovedStates(
  store: Store,
  table: Wanted,
  columnId: number,
  from: From,
  most: number,
): Promise<Map<number, CellState> | undefined> {
  const { touched, byColumn } = await readMoves(store, table, from.version);
  const rows = touched.get(columnId);
  if (rows === undefined) return new Map();
  if (rows === null || rows.length > most) return undefined;
  return byColumn
    ? replayInto(new Map(), from, byColumn.get(columnId))
    : readStatesOf(store.db, table, columnId, from, [...new Set(rows)]);
}
