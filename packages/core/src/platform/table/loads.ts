import type { Transaction } from '../services/database';

/** A file that was loaded into a table. */
export interface Load {
  readonly version: number;
  readonly undoneAt: number | null;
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
  SELECT i.version, undo.version AS "undoneAt", "rowCount", "rowIdCount", headers, "columnIds", "keyColumnIds"
  FROM "Import" i LEFT JOIN "Changeset" undo ON undo."tableId" = i."tableId" AND undo.undoes = i.version
  WHERE i."tableId" = ${tableId}::uuid ORDER BY i.version`;

/** Those that had been made and not undone at a version. The last is in force. The first cannot be undone. */
export const liveLoads = (loads: readonly Load[], version: number): Load[] =>
  loads.filter(
    (load, place) =>
      place === 0 || (load.version <= version && (load.undoneAt === null || load.undoneAt > version)),
  );

/** The changeset that put in force the file that was so at a version: its import, or the undo of a later one. */
export function loadedAt(loads: readonly Load[], version: number): number {
  const [{ version: imported }] = liveLoads(loads, version).slice(-1);
  const later = loads.filter((load) => load.version > imported && load.version <= version);
  return Math.max(imported, ...later.map(({ undoneAt }) => undoneAt ?? 0));
}
