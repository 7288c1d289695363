import { groupBy } from '@emend/table';
import type { CellTaskKind } from '../tasks/finish-tasks';

/** One task, or several that are alike. */
export interface TaskTotal {
  readonly kind: CellTaskKind;
  readonly assigneeId: string | null;
  readonly reason: string;
  readonly taskCount: number;
  readonly cellCount: number;
  readonly doneCount: number;
  readonly minutes: number;
  readonly cost: number;
}

const MAX_REASONS = 3;

function add(totals: readonly TaskTotal[]) {
  const sum = (of: Exclude<keyof TaskTotal, 'kind' | 'assigneeId' | 'reason'>) =>
    totals.reduce((total, task) => total + task[of], 0);
  return {
    taskCount: sum('taskCount'),
    cellCount: sum('cellCount'),
    doneCount: sum('doneCount'),
    minutes: sum('minutes'),
    cost: sum('cost'),
  };
}

const byReason = (totals: readonly TaskTotal[]) =>
  [...groupBy(totals, ({ kind, reason }) => kind + reason).values()]
    .map((alike) => ({ kind: alike[0].kind, reason: alike[0].reason, ...add(alike) }))
    .sort((a, b) => b.taskCount - a.taskCount);

/** Who has what and why, and what nobody has. The same for a plan and for a job under way. */
export function summariseTasks(
  totals: readonly TaskTotal[],
  people: readonly { id: string; name: string }[],
) {
  const assigned = totals.filter(({ assigneeId }) => assigneeId !== null);
  return {
    ...add(assigned),
    people: [...groupBy(assigned, ({ kind, assigneeId }) => kind + assigneeId).values()]
      .map((own) => ({
        kind: own[0].kind,
        userId: own[0].assigneeId as string,
        name: people.find(({ id }) => id === own[0].assigneeId)?.name ?? '',
        ...add(own),
        reasons: byReason(own)
          .slice(0, MAX_REASONS)
          .map(({ reason }) => reason),
      }))
      .sort((a, b) => a.kind.localeCompare(b.kind) || b.taskCount - a.taskCount),
    uncovered: byReason(totals.filter(({ assigneeId }) => assigneeId === null)).map(
      ({ kind, reason, taskCount, cellCount }) => ({ kind, reason, taskCount, cellCount }),
    ),
  };
}
