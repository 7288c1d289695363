import type { Transaction } from '../../platform/services/database';
import type { Placed } from './place-tasks';

const TASKS_PER_STATEMENT = 10_000;

/** Inserts the new tasks, and gives the stored ones their person or their reason for having none. */
export async function storeTasks(tx: Transaction, tasks: readonly Placed[]): Promise<void> {
  for (let start = 0; start < tasks.length; start += TASKS_PER_STATEMENT) {
    const batch = tasks.slice(start, start + TASKS_PER_STATEMENT);
    const all = <Value>(of: (task: Placed) => Value) => batch.map(of);
    await tx.$executeRaw`
      WITH given AS (
        SELECT * FROM unnest(
          ${all((task) => task.id ?? null)}::int[], ${all((task) => task.kind)}::"TaskKind"[],
          ${all((task) => task.tableId)}::uuid[], ${all((task) => task.column)}::int[],
          ${all((task) => `{${task.rows}}`)}::text[], ${all((task) => task.jobRunId)}::uuid[],
          ${all((task) => task.weight)}::float8[], ${all((task) => task.minutes)}::float8[],
          ${all((task) => task.cost)}::float8[], ${all((task) => task.assigneeId)}::text[],
          ${all((task) => task.reason)}::text[]
        ) AS given (id, kind, "tableId", "columnId", rows, "jobRunId", weight, minutes, cost, "assigneeId", reason)),
      assigned AS (
        UPDATE "Task" t
        SET ("jobRunId", minutes, cost, "assigneeId", reason) = (g."jobRunId", g.minutes, g.cost, g."assigneeId", g.reason)
        FROM given g
        WHERE t.id = g.id AND t.state = 'queued' AND t."assigneeId" IS NULL
          AND (g."assigneeId" IS NOT NULL OR g.reason <> t.reason))
      INSERT INTO "Task" (kind, "tableId", "columnId", row, rows, "jobRunId", weight, minutes, cost, "assigneeId", reason)
      SELECT kind, "tableId", "columnId", (rows::int[])[1], rows::int[], "jobRunId", weight, minutes, cost, "assigneeId", reason
      FROM given WHERE id IS NULL`;
  }
}
