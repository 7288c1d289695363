import { type CellWrite, type Column, textsOf, valueAt, withWrites } from '@emend/table';
import { filterRows, type RowFilter } from '@emend/table/row-filter';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import { loadEvents, undoneStretches, type Versions } from '../../platform/table/loads';
import { type CellState, untouched } from '../replay';
import { readImportedColumn } from './imported-column';
import { loadMovedStates } from './moved-cells';
import { readPresentRows, type Store } from './present-rows';

/** A column at one version: the import plus the ledger. Never changed once made. */
export interface ColumnSnapshot {
  readonly version: number;
  readonly imported: Column;
  /** When files that have since been undone were in force. */
  readonly undoneFiles: readonly Versions[];
  readonly current: Column;
  /** A byte for each row id: whether the file in force has the row. */
  readonly present: Uint8Array;
  /** By row, for the cells that the ledger speaks of. */
  readonly decided: ReadonlyMap<number, CellState>;
  /** The same for the rows that have left. They are nobody's work, but their labels still teach. */
  readonly departed: ReadonlyMap<number, CellState>;
}

const BYTES_PER_DECIDED_CELL = 500;

export const stateAt = ({ decided, departed, imported }: ColumnSnapshot, row: number): CellState =>
  decided.get(row) ?? departed.get(row) ?? untouched(valueAt(imported, row));

/** The snapshot at another version, earlier or later, given the states that differ. One file is in force at both. */
export function moveSnapshot(
  snapshot: ColumnSnapshot,
  version: number,
  moved: ReadonlyMap<number, CellState>,
): ColumnSnapshot {
  if (moved.size === 0) return { ...snapshot, version };
  const { present } = snapshot;
  const [decided, departed] = [new Map(snapshot.decided), new Map(snapshot.departed)];
  const writes: CellWrite[] = [];
  for (const [row, state] of moved) {
    (present[row] ? decided : departed).set(row, state);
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

function keep({ cache }: Store, key: string, snapshot: ColumnSnapshot): void {
  const kept = cache.get<Stretch[]>(key) ?? [];
  const [newest] = kept;
  if (newest && newest.snapshot.version >= snapshot.version) return;
  const stretches =
    newest?.snapshot.decided === snapshot.decided
      ? kept.with(0, { since: newest.since, snapshot })
      : [{ since: snapshot.version, snapshot }, ...kept].slice(0, STRETCHES_KEPT);
  const { current, decided, departed } = snapshot;
  const columnBytes = current.codes.byteLength + 8 * textsOf(current).length;
  const bytes = stretches.length * columnBytes + BYTES_PER_DECIDED_CELL * (decided.size + departed.size);
  cache.set(key, stretches, bytes);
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
    decided: new Map(),
    departed: new Map(),
  };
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
  const nearest = (kept.find(({ since }) => since <= version) ?? kept.at(-1))?.snapshot;
  if (nearest?.version === version) return nearest;
  if (nearest && kept.some(({ since, snapshot }) => since <= version && version <= snapshot.version))
    return { ...nearest, version };
  return cache.share(`${key}/${version}`, async () => {
    const from = nearest ?? (await readUndecided(services, table, columnId));
    const snapshot = moveSnapshot(from, version, await loadMovedStates(services, table, columnId, from));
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
