import { Prisma, type TaskState } from '../../generated/client';

/** Postgres compares two arrays item by item. */
const FEW_ROWS = 100;

/**
 * SQL for the tasks in these states that hold any of these cells, to stand after FROM with an alias. With many rows, the
 * other patterns of their columns come too. As in `lookUp`, OFFSET 0 leaves the planner one way, whatever its statistics.
 * A column that has never had a task needs no look-ups.
 */
export function tasksHolding(
  cells: readonly (readonly [columnId: number, rows: readonly number[]])[],
  states: readonly TaskState[],
) {
  const wanted = Prisma.raw(`(${states.map((state) => `'${state}'`)})`);
  return Prisma.sql`(
    SELECT held.* FROM unnest(${cells.map(([columnId]) => columnId)}::int[], ${cells.map(([, rows]) => `{${rows}}`)}::text[]) given (id, list),
      LATERAL (SELECT list::int[] AS rows OFFSET 0) cells,
      LATERAL (
        SELECT t.* FROM unnest(cells.rows) cell (row),
          LATERAL (SELECT * FROM "Task" WHERE "columnId" = given.id AND row = cell.row OFFSET 0) t
        WHERE cardinality(t.rows) = 1 AND state IN ${wanted}
          AND (SELECT min(row) FROM "Task" WHERE "columnId" = given.id) IS NOT NULL
        UNION ALL SELECT * FROM "Task" t WHERE "columnId" = given.id AND cardinality(t.rows) > 1 AND state IN ${wanted}
          AND (cardinality(cells.rows) > ${FEW_ROWS} OR t.rows && cells.rows)
        OFFSET 0) held)`;
}
