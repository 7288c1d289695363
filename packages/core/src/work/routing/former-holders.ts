import type { Transaction } from '../../platform/services/database';
import type { Draft } from './draft-tasks';

interface Former {
  readonly kind: string;
  readonly columnId: number;
  readonly row: number;
  readonly id: string;
  readonly reason: string;
}

/** Work that an undo brings back goes to whoever had it, if they can still take it. Its task was dropped meanwhile. */
export async function withFormerHolders(
  db: Transaction,
  jobRunId: string,
  drafts: Draft[],
): Promise<Draft[]> {
  if (drafts.length === 0) return drafts;
  const dropped = await db.$queryRaw<Former[]>`
    SELECT kind::text, "columnId", unnest(rows) AS row, "assigneeId" AS id, reason FROM "Task" t
    WHERE "jobRunId" = ${jobRunId}::uuid AND state = 'dropped' AND "assigneeId" IS NOT NULL AND NOT "isByHand"
    ORDER BY t.id`;
  const holders = new Map(dropped.map((task) => [`${task.kind}/${task.columnId}/${task.row}`, task]));
  return drafts.map((draft) => {
    const former = holders.get(`${draft.kind}/${draft.column}/${draft.rows[0]}`);
    // They may have taken a side on the cell since.
    if (!former || draft.returnTo || draft.involved?.includes(former.id)) return draft;
    return { ...draft, returnTo: former.id, formerReason: former.reason };
  });
}
