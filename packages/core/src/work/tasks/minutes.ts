/** What a task is reckoned to take. Budgets and plans count in these, not by the clock. */
export const MINUTES = { repair: 1 / 2, validate: 1 / 6, pattern: 2, label: 1 };

export const minutesFor = (kind: 'repair' | 'validate', cellCount: number) =>
  Math.min(cellCount * MINUTES[kind], MINUTES.pattern);

/** What a task takes and costs once only these rows are left in it. */
export function withRowsLeft(
  kind: 'repair' | 'validate',
  task: { rows: readonly number[]; minutes: number; cost: number },
  rows: readonly number[],
) {
  const minutes = task.minutes - minutesFor(kind, task.rows.length) + minutesFor(kind, rows.length);
  return { rows: [...rows], row: rows[0], minutes, cost: (task.cost * minutes) / task.minutes };
}
