import { columnTitle } from '@emend/table';
import { listed } from '@emend/text/words';
import type { ColumnSettings } from '@emend/values';
import type { ColumnSetting, Table } from '../../generated/client';
import { Refusal } from '../refusal';
import type { Transaction } from '../services/database';
import type { Services } from '../services/services';
import { type Layout, layoutAt, readLayouts } from './layouts';
import { headersAt, type Load, liveLoads, loadedAt, madeLoads, readLoads } from './loads';
import { canSee, type HiddenFrom, hiddenFromOf, type Viewer } from './visibility';

/** The position of a column that a step has taken away. */
const REMOVED = -1;

export interface ColumnHead {
  readonly id: number;
  /** Among all the table's columns, hidden or not. */
  readonly position: number;
  readonly header: string;
  readonly title: string;
  /** The columns that it was split, merged or copied from. */
  readonly heirOf: readonly number[];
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

type StoredColumn = Omit<ColumnHead, 'title' | 'heirOf' | 'isKey' | 'settings' | 'settingsSince'>;

/** All there is to know about a table at one version, short of its cells. */
export interface TableHead {
  readonly id: string;
  readonly datasetId: string;
  readonly name: string;
  readonly method: string;
  readonly seed: number;
  readonly isReference: boolean;
  readonly version: number;
  readonly rowCount: number;
  /** The length of every column. A row keeps its id for life, so those that have left leave gaps. */
  readonly rowIdCount: number;
  /** The file in force, and what steps make of it. */
  readonly load: Load;
  readonly layout?: Layout;
  /** The version since which decisions have been made on the same cells. */
  readonly loadedAt: number;
  /** Every file and layout, even those later than `version`. */
  readonly loads: readonly Load[];
  readonly layouts: readonly Layout[];
  readonly columns: readonly ColumnHead[];
  /** Those that the person asking may not see, even if a step has removed them. */
  readonly hiddenColumns: readonly ColumnHead[];
  /** Those that steps have taken away, whoever may see them. */
  readonly removedColumns: readonly ColumnHead[];
  /** Oldest first, with those that the table lacks at this version, whoever may see them. */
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

type History = Pick<TableHead, 'loads' | 'layouts' | 'everyColumn'>;

/** The last changeset, up to a version, that changed the cells that decisions are made on. */
export const rebasedAt = ({ loads, layouts }: Omit<History, 'everyColumn'>, version: number): number =>
  layoutAt(layouts, version)?.loadedAt ?? loadedAt(loads, version);

/** All that the files and steps up to a version settle, as one person sees it. */
function asLoaded(history: History, version: number, seenBy?: Viewer) {
  const { loads, layouts, everyColumn } = history;
  const [made, live] = [madeLoads(loads, version), liveLoads(loads, version)];
  const load = live[live.length - 1];
  const layout = layoutAt(layouts, version);
  const headerById = headersAt(loads, version);
  const filed = everyColumn.flatMap(({ id }) => {
    const header = headerById.get(id);
    return header === undefined ? [] : { id, header, heirOf: [] };
  });
  const placed = layout?.columns ?? filed;
  const headers = placed.map(({ header }) => header);
  const places = new Map(placed.map(({ id }, place) => [id, place]));
  const earlier = layouts.flatMap((one) => (one.version < version ? one.columns : []));
  const everIds = new Set([...filed, ...earlier, ...placed].map(({ id }) => id));
  const heads = everyColumn
    .filter(({ id }) => everIds.has(id))
    .map((column): ColumnHead => {
      const position = places.get(column.id) ?? REMOVED;
      const { header, heirOf } = placed[position] ?? { header: column.header, heirOf: [] };
      return {
        ...column,
        ...settingsAt(column.changes, version),
        position,
        header,
        heirOf,
        isKey: load.keyColumnIds.includes(column.id),
        title: position === REMOVED ? header : columnTitle(headers, position),
      };
    })
    .sort((a, b) => a.position - b.position);
  return {
    loads,
    layouts,
    everyColumn,
    version,
    load,
    layout,
    loadedAt: rebasedAt(history, version),
    rowCount: (layout ?? load).rowCount,
    rowIdCount: Math.max(made[made.length - 1].rowIdCount, layout?.rowIdCount ?? 0),
    removedColumns: heads.filter(({ position }) => position === REMOVED),
    ...bySight(heads, seenBy),
  };
}

/** A hidden column goes on guarding the file and its history once a step has removed it. */
export function bySight(columns: readonly ColumnHead[], viewer?: Viewer) {
  const isSeen = (column: ColumnHead) => !viewer || canSee(column, viewer);
  return {
    columns: columns.filter((column) => column.position !== REMOVED && isSeen(column)),
    hiddenColumns: columns.filter((column) => !isSeen(column)),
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
  const layouts = await readLayouts(db, tableId);
  const everyColumn = table.columns.map((column) => ({ ...column, hiddenFrom: hiddenFromOf(column) }));
  return { ...table, ...asLoaded({ loads, layouts, everyColumn }, table.version) };
}

const BYTES_PER_COLUMN = 500;

/** Stays the same while a table has only decisions on its cells. */
async function readShapeStamp(db: Transaction, tableId: string): Promise<string> {
  const [{ stamp }] = await db.$queryRaw<{ stamp: string }[]>`
    SELECT concat_ws('/',
      (SELECT max(version) FROM "Layout" WHERE "tableId" = ${tableId}::uuid),
      (SELECT count(*) FROM "Changeset" WHERE "tableId" = ${tableId}::uuid AND kind IN ('import', 'step', 'settings', 'undo')),
      (SELECT md5(string_agg(c::text, '' ORDER BY id)) FROM "Column" c WHERE "tableId" = ${tableId}::uuid)) AS stamp`;
  return stamp;
}

/** As `readHead`, for every request. Columns and files change only with the version, and seldom then. */
export async function headOf({ db, cache }: Services, table: Table): Promise<TableHead | null> {
  const key = `head/${table.id}/${table.version}`;
  const kept = cache.get<TableHead>(key);
  if (kept) return { ...kept, ...table };
  const shapeKey = `shape/${table.id}/${await readShapeStamp(db, table.id)}`;
  const alike = cache.get<TableHead>(shapeKey);
  const head =
    alike && alike.version <= table.version
      ? { ...alike, ...table, ...asLoaded(alike, table.version) }
      : await readHead(db, table.id);
  if (head?.version === table.version) {
    const bytes = BYTES_PER_COLUMN * head.everyColumn.length * (head.loads.length + head.layouts.length);
    cache.set(key, head, bytes);
    if (!alike) cache.set(shapeKey, head, bytes);
  }
  return head;
}

/** With the columns that are hidden from the person asking. */
export const allColumns = ({ columns, hiddenColumns }: TableHead): ColumnHead[] =>
  [...columns, ...hiddenColumns.filter(({ position }) => position !== REMOVED)].sort(
    (a, b) => a.position - b.position,
  );

/** Its columns, and then those that steps have removed, whose past and records remain. None is hidden from the reader. */
export function withRemoved(table: TableHead): TableHead {
  const removed = table.removedColumns
    .filter(({ id }) => !table.hiddenColumns.some((hidden) => hidden.id === id))
    .map((column) => {
      const heirs = table.columns.flatMap(({ heirOf, title }) => (heirOf.includes(column.id) ? title : []));
      return {
        ...column,
        title: `${column.title} (${heirs.length > 0 ? `now ${listed(heirs)}` : 'removed'})`,
      };
    });
  return { ...table, columns: [...table.columns, ...removed] };
}

/** The order in which programs are shown columns, and know them by position. No step's reordering changes it. */
export const oldestFirst = (columns: readonly ColumnHead[]): ColumnHead[] =>
  columns.toSorted((a, b) => a.id - b.id);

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
  return { ...table, ...asLoaded(table, version, table.seenBy) };
}

/** With the columns and rows of its file, before any step. Only its imported values may be read, as decisions are not on these. */
export function asFiled(table: TableHead): TableHead {
  const { version, seenBy, rowIdCount } = table;
  return { ...table, ...asLoaded({ ...table, layouts: [] }, version, seenBy), rowIdCount };
}

/** Whether the table has this column, with the values that its file gave it. */
export const isAsFiled = ({ layout }: TableHead, columnId: number): boolean =>
  !layout || layout.columns.some(({ id, baseAt }) => id === columnId && baseAt === null);
