import { columnTitle } from '@emend/table';
import type { ColumnSettings } from '@emend/values';
import type { ColumnSetting, Table } from '../../generated/client';
import { Refusal } from '../refusal';
import type { Transaction } from '../services/database';
import type { Services } from '../services/services';
import { headersAt, type Load, liveLoads, loadedAt, madeLoads, readLoads } from './loads';
import { canSee, type HiddenFrom, hiddenFromOf, type Viewer } from './visibility';

export interface ColumnHead {
  readonly id: number;
  /** Among all the table's columns, hidden or not. */
  readonly position: number;
  readonly header: string;
  readonly title: string;
  /** Part of the business key, by which a row is known in the next file. */
  readonly isKey: boolean;
  readonly isProtected: boolean;
  readonly hiddenFrom: HiddenFrom;
  readonly hiddenSince: number;
  /** What people had said of it at the table's version, and the version at which they did. */
  readonly settings: ColumnSettings;
  readonly settingsSince: number;
  /** All that they have said, even later, oldest first. */
  readonly changes: readonly ColumnSetting[];
}

type StoredColumn = Omit<ColumnHead, 'title' | 'isKey' | 'settings' | 'settingsSince'>;

/** All there is to know about a table at one version, short of its cells. */
export interface TableHead {
  readonly id: string;
  readonly datasetId: string;
  readonly name: string;
  readonly method: string;
  readonly seed: number;
  readonly isReference: boolean;
  readonly version: number;
  /** Of the file in force. */
  readonly rowCount: number;
  /** The length of every column. A row keeps its id for life, so those that have left leave gaps. */
  readonly rowIdCount: number;
  /** The file in force, and the version since which it has been. */
  readonly load: Load;
  readonly loadedAt: number;
  /** Every file, even those later than `version`. */
  readonly loads: readonly Load[];
  readonly columns: readonly ColumnHead[];
  /** Those that `columns` leaves out, because the person asking may not see them. */
  readonly hiddenColumns: readonly ColumnHead[];
  /** By position, with those that the table lacks at this version, whoever may see them. */
  readonly everyColumn: readonly StoredColumn[];
  /** That person. */
  readonly seenBy?: Viewer;
  /** The last cleaning run that had read the file in force when they asked. */
  readonly newestRunId?: string | null;
}

function settingsAt(changes: readonly ColumnSetting[], version: number) {
  const change = changes.findLast((made) => made.version <= version);
  const [type, style, mode] = [change?.type, change?.style, change?.mode].map((said) => said ?? undefined);
  return { settings: { type, style, mode } as ColumnSettings, settingsSince: change?.version ?? 0 };
}

/** All that the files loaded up to a version settle. */
function asLoaded(loads: readonly Load[], version: number, columns: readonly StoredColumn[]) {
  const [made, live] = [madeLoads(loads, version), liveLoads(loads, version)];
  const load = live[live.length - 1];
  const headerById = headersAt(loads, version);
  const existing = columns.filter(({ id }) => headerById.has(id));
  const headers = existing.map(({ id }) => headerById.get(id) ?? '');
  return {
    version,
    loads,
    load,
    everyColumn: columns,
    loadedAt: loadedAt(loads, version),
    rowCount: load.rowCount,
    rowIdCount: made[made.length - 1].rowIdCount,
    columns: existing.map((column, place) => ({
      ...column,
      ...settingsAt(column.changes, version),
      isKey: load.keyColumnIds.includes(column.id),
      header: headers[place],
      title: columnTitle(headers, place),
    })),
  };
}

export async function readHead(db: Transaction, tableId: string): Promise<TableHead | null> {
  const table = await db.table.findUnique({
    where: { id: tableId },
    include: {
      columns: { orderBy: { position: 'asc' }, include: { changes: { orderBy: { version: 'asc' } } } },
    },
  });
  // After the table, so that they reach at least as far as its version.
  const loads = await readLoads(db, tableId);
  if (!table || loads.length === 0) return null;
  const columns = table.columns.map((column) => ({ ...column, hiddenFrom: hiddenFromOf(column) }));
  return { ...table, ...asLoaded(loads, table.version, columns), hiddenColumns: [] };
}

const BYTES_PER_COLUMN = 500;

/** As `readHead`, for every request. Columns and files change only with the version, so they are read once for each. */
export async function headOf({ db, cache }: Services, table: Table): Promise<TableHead | null> {
  const key = `head/${table.id}/${table.version}`;
  const kept = cache.get<TableHead>(key);
  if (kept) return { ...kept, ...table };
  const head = await readHead(db, table.id);
  if (head?.version === table.version)
    cache.set(key, head, BYTES_PER_COLUMN * head.columns.length * head.loads.length);
  return head;
}

/** With the columns that are hidden from the person asking. */
export const allColumns = ({ columns, hiddenColumns }: TableHead): ColumnHead[] =>
  [...columns, ...hiddenColumns].sort((a, b) => a.position - b.position);

export async function readHeads(services: Services, datasetId: string): Promise<TableHead[]> {
  const tables = await services.db.table.findMany({ where: { datasetId }, orderBy: { id: 'asc' } });
  return (await Promise.all(tables.map((table) => headOf(services, table)))).flatMap((head) => head ?? []);
}

export function columnOf(table: TableHead, columnId: number): ColumnHead {
  const column = table.columns.find(({ id }) => id === columnId);
  if (!column) throw new Refusal('notFound', 'This table has no such column.');
  return column;
}

export function checkRow(table: TableHead, row: number): void {
  if (row >= table.rowIdCount) throw new Refusal('notFound', `This table has no row ${row + 1}.`);
}

/** The table as it was: its rows, its columns and their headers. */
export function atVersion(table: TableHead, version: number): TableHead {
  if (version > table.version) throw new Refusal('invalid', 'That version of the table does not exist.');
  const past = asLoaded(table.loads, version, table.everyColumn);
  const isHidden = (column: ColumnHead) => table.seenBy && !canSee(column, table.seenBy);
  return {
    ...table,
    ...past,
    columns: past.columns.filter((column) => !isHidden(column)),
    hiddenColumns: past.columns.filter(isHidden),
  };
}
