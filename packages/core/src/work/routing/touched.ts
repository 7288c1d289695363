import { Prisma } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { OPEN } from '../tasks/finish-tasks';
import { tasksHolding } from '../tasks/holding';
import { CellSet } from './cell-map';
import type { DatasetState } from './find-needs';
import { picksAsItGoes } from './live-jobs';
import type { Mark } from './mark';
import { readOpenTasks, type Task } from './open-tasks';

/** Adds the cells of a table whose work may have changed with what was written after a version. */
async function addWritten(
  db: Transaction,
  cells: CellSet,
  { jobs, roster }: DatasetState,
  table: TableHead,
  since: number,
) {
  const touched = await db.$queryRaw<{ columnId: number; rows: string; isUndo: boolean }[]>`
    WITH written AS MATERIALIZED (
      SELECT version, undoes, "createdAt" FROM "Changeset"
      WHERE "tableId" = ${table.id}::uuid AND version > ${since} AND version <= ${table.version})
    SELECT "columnId", json_agg(row)::text AS rows, EXISTS (SELECT FROM written WHERE undoes IS NOT NULL) AS "isUndo" FROM (
      SELECT "columnId", row FROM "Decision" WHERE "tableId" = ${table.id}::uuid AND version > ${since} AND version <= ${table.version}
      -- An undo drops whole patterns, of which it may have touched only a part.
      UNION ALL SELECT "columnId", unnest(rows) FROM (SELECT min("createdAt") AS at FROM written WHERE undoes IS NOT NULL) undo,
        LATERAL (SELECT * FROM "Task" WHERE at IS NOT NULL AND "tableId" = ${table.id}::uuid AND state = 'dropped' OFFSET 0) t
      WHERE "closedAt" >= at) cell
    GROUP BY 1`;
  // Who knows a row goes by the values in these.
  const telling = new Set(
    roster.flatMap(({ knowledge }) => knowledge.flatMap(({ filterColumnIds }) => filterColumnIds)),
  );
  for (const { columnId, rows: json } of touched) {
    const rows: number[] = JSON.parse(json);
    for (const id of telling.has(columnId) ? table.columns.map(({ id }) => id) : [columnId])
      cells.add(id, rows);
  }
  // A verdict on one cell has the standing job pick others, and its undo lets them go.
  const isUndo = touched.some((column) => column.isUndo);
  for (const { picks } of jobs.filter(({ isStanding }) => isStanding))
    for (const { id } of table.columns)
      for (const { row, version } of picks.get(id)?.values() ?? [])
        if (isUndo || version > since) cells.set(id, row, true);
}

/** The tasks that call for a look by themselves: claims that have run out, the rest of a pattern, and any handed or sent back. */
const unsettledTasks = ({ tables }: DatasetState, { versions, taskIds }: Mark) => Prisma.sql`(
  SELECT t.* FROM unnest(${tables.map(({ id }) => id)}::uuid[], ${tables.map(({ id }) => versions[id])}::int[]) own (id, since),
    LATERAL (
      SELECT * FROM "Task" WHERE "tableId" = own.id AND state = 'claimed' AND "claimedUntil" <= ${new Date()}
      UNION ALL SELECT * FROM "Task" WHERE "tableId" = own.id AND "answeredIn"[1] > since AND "closedAt" IS NULL
      UNION ALL SELECT * FROM "Task" WHERE "tableId" = own.id AND "assigneeId" IS NULL AND "waitsFor" IS NULL AND "closedAt" IS NULL
      OFFSET 0) t
  UNION ALL SELECT * FROM "Task" WHERE id = ANY (${taskIds}::int[]) OFFSET 0)`;

/** What has been touched since a mark: cells with all their open tasks, and those tasks with all their cells. */
export async function readTouched(db: Transaction, dataset: DatasetState, mark: Mark) {
  let added = new CellSet();
  for (const table of dataset.tables) {
    const since = mark.versions[table.id];
    if (table.version > since) await addWritten(db, added, dataset, table, since);
  }
  for (const { picks } of dataset.jobs.filter(picksAsItGoes))
    for (const [columnId, rows] of picks) added.add(columnId, rows.keys());

  const cells = new CellSet();
  const tasks = new Map<number, Task>();
  let found = await readOpenTasks(db, unsettledTasks(dataset, mark));
  for (;;) {
    for (const task of found) {
      tasks.set(task.id, task);
      added.add(
        task.columnId,
        task.rows.filter((row) => !cells.get(task.columnId, row)),
      );
    }
    const asked = [...added.byColumn.keys()].map((id) => [id, added.rowsIn(id)] as const);
    if (asked.length === 0) return { cells, tasks: [...tasks.values()].sort((a, b) => a.id - b.id) };
    for (const [columnId, rows] of asked) cells.add(columnId, rows);
    found = await readOpenTasks(db, tasksHolding(asked, OPEN.in));
    added = new CellSet();
  }
}
