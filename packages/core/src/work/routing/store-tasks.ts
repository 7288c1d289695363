import type { Transaction } from '../../platform/services/database';
import { type Placed, readLoads } from './place-tasks';
import type { Member } from './roster';

const TASKS_PER_STATEMENT = 10_000;
const CAPACITY_LOCK = 1_701_668_207;

/** Inserts the new tasks, and gives the stored ones their person or their reason for having none. */
async function store(tx: Transaction, tasks: readonly Placed[]): Promise<void> {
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
          ${all((task) => task.reason)}::text[], ${all((task) => task.waitsFor)}::text[]
        ) AS given (id, kind, "tableId", "columnId", rows, "jobRunId", weight, minutes, cost, "assigneeId", reason, "waitsFor")),
      assigned AS (
        UPDATE "Task" t
        SET ("jobRunId", minutes, cost, "assigneeId", reason, "waitsFor") = (g."jobRunId", g.minutes, g.cost, g."assigneeId", g.reason, g."waitsFor")
        FROM given g
        -- As one test, or a planner with stale statistics may go through every task that has no person.
        WHERE t.id = g.id AND (t.state = 'queued' AND t."assigneeId" IS NULL) IS TRUE
          AND (g."assigneeId" IS NOT NULL OR g.reason <> t.reason OR g."waitsFor" IS DISTINCT FROM t."waitsFor"))
      INSERT INTO "Task" (kind, "tableId", "columnId", row, rows, "jobRunId", weight, minutes, cost, "assigneeId", reason, "waitsFor")
      SELECT kind, "tableId", "columnId", (rows::int[])[1], rows::int[], "jobRunId", weight, minutes, cost, "assigneeId", reason, "waitsFor"
      FROM given WHERE id IS NULL`;
  }
}

/**
 * Stores what a pass has placed. A person's capacity spans datasets, whose passes run side by side, so tasks for those who
 * have one come last, under a lock on each. False if some found their room taken, and were left for the next pass.
 */
export async function storeTasks(
  tx: Transaction,
  tasks: readonly Placed[],
  roster: readonly Member[],
): Promise<boolean> {
  const givenIds = new Set(tasks.map(({ assigneeId }) => assigneeId));
  const limited = roster.filter(({ id, capacity }) => Number.isFinite(capacity) && givenIds.has(id));
  const capacities = new Map<string | null, number>(limited.map(({ id, capacity }) => [id, capacity]));
  await store(
    tx,
    tasks.filter(({ assigneeId }) => !capacities.has(assigneeId)),
  );
  if (limited.length === 0) return true;
  await tx.$executeRaw`
    SELECT pg_advisory_xact_lock(${CAPACITY_LOCK}::int, key)
    FROM (SELECT hashtext(id) AS key FROM unnest(${limited.map(({ id }) => id)}::text[]) id ORDER BY 1) people`;
  const loads = await readLoads(tx, limited);
  const fitted = tasks.flatMap((task) => {
    const [id, capacity] = [task.assigneeId as string, capacities.get(task.assigneeId)];
    if (capacity === undefined) return [];
    const load = loads.get(id) ?? 0;
    loads.set(id, load + 1);
    return load < capacity
      ? task
      : { ...task, assigneeId: null, cost: 0, reason: 'It is being given to someone.' };
  });
  await store(tx, fitted);
  return fitted.every(({ assigneeId }) => assigneeId);
}
