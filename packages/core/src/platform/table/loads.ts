import type { Transaction } from '../services/database';

export const LOAD_MODES = ['replace', 'append', 'update'] as const;

/** A file that was loaded into a table, together with those that it builds on. */
export interface Load {
  readonly version: number;
  /** The load whose rows it appends to or updates. Null if it replaces them. */
  readonly buildsOn: number | null;
  /** Each time that it was undone, oldest first. */
  readonly undos: readonly { version: number; redoneAt: number | null; dropsColumns: boolean }[];
  readonly rowCount: number;
  readonly rowIdCount: number;
  /** For each column of the file. Its id is `LEFT_OUT` if it went into none of the table's. */
  readonly headers: readonly string[];
  readonly columnIds: readonly number[];
  readonly keyColumnIds: readonly number[];
}

export const LEFT_OUT = -1;

/** Oldest first, undone or not. */
export const readLoads = (db: Transaction, tableId: string) => db.$queryRaw<Load[]>`
  SELECT version, "buildsOn", "rowCount", "rowIdCount", headers, "columnIds", "keyColumnIds", (
    SELECT coalesce(json_agg(undos ORDER BY version), '[]') FROM (
      SELECT undo.version, redo.version AS "redoneAt", undo."dropsColumns" FROM "Changeset" undo
      LEFT JOIN "Changeset" redo ON redo."tableId" = undo."tableId" AND redo.undoes = undo.version
      WHERE undo."tableId" = i."tableId" AND undo.undoes = i.version) undos) AS undos
  FROM "Import" i WHERE "tableId" = ${tableId}::uuid ORDER BY version`;

const undoAt = ({ undos }: Load, at: number) =>
  undos.find(({ version, redoneAt }) => version <= at && (redoneAt === null || redoneAt > at));

/** Those that had been made at a version. A table always has its first. */
export const madeLoads = (loads: readonly Load[], version: number): Load[] =>
  loads.filter((load, place) => place === 0 || load.version <= version);

/** Those of them that were not undone then. The last is in force. */
export const liveLoads = (loads: readonly Load[], version: number): Load[] =>
  madeLoads(loads, version).filter((load) => !undoAt(load, version));

/** The last load that replaced the table, and those that have built on it up to this one, oldest first. */
export function partsOf(loads: readonly Load[], load: Load): Load[] {
  const earlier = loads.find(({ version }) => version === load.buildsOn);
  return earlier ? [...partsOf(loads, earlier), load] : [load];
}

/** Up to but not including `to`. */
export interface Versions {
  readonly from: number;
  readonly to: number;
}

/** The stretches in which a file was in force that is undone at `version`. */
export function undoneStretches(loads: readonly Load[], version: number): Versions[] {
  const live = liveLoads(loads, version);
  const events = loadEvents(loads)
    .filter((at) => at <= version)
    .sort((a, b) => a - b);
  return events.flatMap((from, place) =>
    live.includes(liveLoads(loads, from).at(-1) as Load) ? [] : { from, to: events[place + 1] },
  );
}

/** By id, the header of each column that the table had at a version, from the newest file that has it. */
export function headersAt(loads: readonly Load[], version: number): Map<number, string> {
  const kept = madeLoads(loads, version).filter((load) => !undoAt(load, version)?.dropsColumns);
  const headers = new Map(
    [...kept, ...liveLoads(loads, version)].flatMap(({ columnIds, headers }) =>
      columnIds.map((id, place) => [id, headers[place]]),
    ),
  );
  headers.delete(LEFT_OUT);
  return headers;
}

/** The versions at which a file was loaded, undone or redone. */
export const loadEvents = (loads: readonly Load[]): number[] =>
  loads.flatMap(({ version, undos }) => [
    version,
    ...undos.flatMap((undo) => [undo.version, undo.redoneAt ?? []].flat()),
  ]);

/** The last changeset, up to a version, that changed which file is in force or which columns there are. */
export function loadedAt(loads: readonly Load[], version: number): number {
  const stateAt = (at: number) => `${liveLoads(loads, at).at(-1)?.version}/${headersAt(loads, at).size}`;
  const events = loadEvents(loads).filter((at) => at <= version);
  return events.sort((a, b) => b - a).find((at) => stateAt(at) !== stateAt(at - 1)) ?? 1;
}
