import { type CellWrite, type Column, textsOf, valueAt, withWrites } from '@emend/table';
import { derivedBytes, indexColumn } from '@emend/table/explore';
import { filterRows, type RowFilter } from '@emend/table/row-filter';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import { loadEvents, undoneStretches } from '../../platform/table/loads';
import { type CellState, untouched } from '../replay';
import { DecidedCells } from './decided-cells';
import { heldImportedColumn, readImportedColumn } from './imported-column';
import { loadMovedStates, MOST_LOOSE } from './moved-cells';
import { type Base, PackedCells } from './packed-cells';
import { readPresentRows, type Store } from './present-rows';

/** A column at one version: the import plus the ledger. Never changed once made. */
export interface ColumnSnapshot extends Base {
  readonly version: number;
  readonly current: Column;
  /** A byte for each row id: whether the file in force has the row. */
  readonly present: Uint8Array;
  /** By row, for the cells that the ledger speaks of. */
  readonly decided: DecidedCells;
  /** The same for the rows that have left. They are nobody's work, but their labels still teach. */
  readonly departed: DecidedCells;
}

export const stateAt = ({ decided, departed, imported }: ColumnSnapshot, row: number): CellState =>
  decided.get(row) ?? departed.get(row) ?? untouched(valueAt(imported, row));

/** The snapshot at another version, earlier or later, given the states that differ. One file is in force at both. */
export function moveSnapshot(
  snapshot: ColumnSnapshot,
  version: number,
  moved: ReadonlyMap<number, CellState>,
): ColumnSnapshot {
  if (moved.size === 0) return { ...snapshot, version };
  const { present, imported } = snapshot;
  const [decided, departed] = [snapshot.decided.copy(), snapshot.departed.copy()];
  const writes: CellWrite[] = [];
  for (const [row, state] of moved) {
    (present[row] ? decided : departed).set(row, state, valueAt(imported, row));
    if (state.value !== valueAt(snapshot.current, row)) writes.push({ row, value: state.value });
  }
  return { ...snapshot, version, current: withWrites(snapshot.current, writes), decided, departed };
}

/** A snapshot, and the first version for which it is known to stand. It does so up to its own. */
interface Stretch {
  readonly since: number;
  readonly snapshot: ColumnSnapshot;
}

/** While many people write, requests are a few edits behind one another, and none should have to undo them. */
const STRETCHES_KEPT = 3;
const BYTES_PER_ADDED_VALUE = 100;

function keep({ cache }: Store, key: string, snapshot: ColumnSnapshot): void {
  const kept = cache.get<Stretch[]>(key) ?? [];
  const [newest] = kept;
  if (newest && newest.snapshot.version >= snapshot.version) return;
  const stretches =
    newest?.snapshot.decided === snapshot.decided
      ? kept.with(0, { since: newest.since, snapshot })
      : [{ since: snapshot.version, snapshot }, ...kept].slice(0, STRETCHES_KEPT);
  const { imported, decided, departed } = snapshot;
  const edited = [...new Set(stretches.map((own) => own.snapshot.current))].filter((own) => own !== imported);
  const added = textsOf(snapshot.current).length - textsOf(imported).length;
  const bytes = BYTES_PER_ADDED_VALUE * added + decided.byteLength + departed.byteLength;
  const withEdited = (sum: number, column: Column) =>
    sum + column.codes.byteLength + derivedBytes(column, imported);
  cache.set(key, stretches, () => edited.reduce(withEdited, bytes));
}

/** As its file has it, before any of the ledger. */
export async function readUndecided(
  services: Store,
  table: TableHead,
  columnId: number,
): Promise<ColumnSnapshot> {
  const imported = await readImportedColumn(services, table, columnId);
  const { mask: present } = await readPresentRows(services, table);
  const undoneFiles = undoneStretches(table.loads, table.version);
  return {
    version: 0,
    imported,
    undoneFiles,
    present,
    current: imported,
    decided: new DecidedCells(),
    departed: new DecidedCells(),
  };
}

/** Up to this many cells are read one by one in any column. */
const FEWEST_PACKED = 2000;
/** A cell that is read alone costs about as much as this many that are read in bulk. */
const COST_OF_LOOSE = 15;

/** Lays the cells that have moved over the snapshot, unless it is quicker to read all the column's decisions again. */
async function catchUp(store: Store, table: TableHead, columnId: number, from: ColumnSnapshot) {
  const { version } = table;
  const { decided, departed, present } = from;
  const most = Math.min(
    Math.max(FEWEST_PACKED, (decided.size + departed.size) / COST_OF_LOOSE),
    MOST_LOOSE - decided.looseCount - departed.looseCount,
  );
  const moved = await loadMovedStates(store, table, columnId, from, most);
  if (moved) {
    // Else the first write would index the whole dictionary in one go.
    if ([...moved].some(([row, { value }]) => value !== valueAt(from.current, row)))
      await indexColumn(from.imported).dictionary.index();
    return moveSnapshot(from, version, moved);
  }
  const { packed, current } = await PackedCells.read(store.db, columnId, version, from);
  return { ...from, version, current, ...DecidedCells.divide(packed, present) };
}

/** The column at `table.version`, which may be any version. */
export async function readColumn(
  services: Store,
  table: TableHead,
  columnId: number,
): Promise<ColumnSnapshot> {
  const { cache } = services;
  const { version } = table;
  // The undo of a file that is not in force counts too, as what was found in it lapses.
  const filedAt = Math.max(table.loadedAt, ...loadEvents(table.loads).filter((at) => at <= version));
  const key = `snapshot/${columnId}/${filedAt}`;
  const kept = cache.get<Stretch[]>(key) ?? [];
  heldImportedColumn(cache, table, columnId);
  const nearest = (kept.find(({ since }) => since <= version) ?? kept.at(-1))?.snapshot;
  if (nearest?.version === version) return nearest;
  if (nearest && kept.some(({ since, snapshot }) => since <= version && version <= snapshot.version))
    return { ...nearest, version };
  return cache.share(`${key}/${version}`, async () => {
    const from = nearest ?? (await readUndecided(services, table, columnId));
    const snapshot = await catchUp(services, table, columnId, from);
    keep(services, key, snapshot);
    return snapshot;
  });
}

/** The rows of the table that pass a filter on column ids, by their present values. */
export async function readFilteredRows(services: Services, table: TableHead, filter: RowFilter) {
  const ids = filter.map(({ column }) => columnOf(table, column).id);
  const snapshots = await Promise.all(ids.map((id) => readColumn(services, table, id)));
  const passing = filterRows(filter, table.rowIdCount, (id) => snapshots[ids.indexOf(id)].current);
  const { mask } = await readPresentRows(services, table);
  return passing.map((passes, row) => passes & mask[row]);
}

export const readColumns = (services: Services, table: TableHead): Promise<ColumnSnapshot[]> =>
  Promise.all(table.columns.map(({ id }) => readColumn(services, table, id)));
