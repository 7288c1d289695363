import { type Candidate, mayBeAsked } from '@emend/policy';
import type { Task as StoredTask } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { type CellTaskKind, OPEN } from '../tasks/finish-tasks';
import { withRowsLeft } from '../tasks/minutes';
import { type Draft, taskDrafter } from './draft-tasks';
import type { DatasetState, Need } from './find-needs';
import { peopleFor } from './place-tasks';
import { candidatesFor, type Member, mayDo } from './roster';
import type { WorkForPeople } from './work-for-people';

type Task = Pick<
  StoredTask,
  | 'id'
  | 'kind'
  | 'state'
  | 'columnId'
  | 'rows'
  | 'jobRunId'
  | 'weight'
  | 'minutes'
  | 'cost'
  | 'assigneeId'
  | 'isByHand'
  | 'declinedBy'
  | 'claimedUntil'
>;

/** A dataset's open tasks on cells, oldest first. Every pass reads them all, so they come as one value. */
export async function readOpenTasks(db: Transaction, datasetId: string): Promise<Task[]> {
  const [{ json }] = await db.$queryRaw<{ json: string }[]>`
    SELECT coalesce(json_agg(t ORDER BY id), '[]')::text AS json FROM (
      SELECT id, kind, state, "columnId", rows, "jobRunId", weight, minutes, cost, "assigneeId", "isByHand", "declinedBy",
        "claimedUntil" AT TIME ZONE 'UTC' AS "claimedUntil"
      FROM "Task" WHERE kind <> 'label' AND state IN ('queued', 'claimed')
        AND "tableId" IN (SELECT id FROM "Table" WHERE "datasetId" = ${datasetId}::uuid)) t`;
  const tasks: Task[] = JSON.parse(json);
  for (const task of tasks) task.claimedUntil &&= new Date(task.claimedUntil);
  return tasks;
}

/** A stored task that some job still wants. */
export interface KeptTask {
  readonly draft: Draft;
  readonly jobRunId: string;
  readonly needsPerson: boolean;
}

/** The limits that not even an admin can set aside. */
export function objectionTo(member: Member | undefined, draft: Pick<Draft, 'kind' | 'column' | 'authors'>) {
  if (!member || !mayDo(member, draft.kind)) return 'does not have the role for it';
  if (member.hiddenColumns.includes(draft.column)) return 'cannot see its column';
  if (draft.authors?.includes(member.id)) return 'cannot validate their own work';
  return member.isAway ? 'is away' : null;
}

function keepTest({ roster, jobs }: DatasetState) {
  const members = new Map(roster.map((member) => [member.id, member]));
  const candidates = new Map<string, Candidate>(
    jobs.flatMap((job) =>
      (['repair', 'validate'] as const).flatMap((kind) =>
        candidatesFor(roster, peopleFor(job, kind), kind).map(
          (person) => [`${job.id}/${kind}/${person.id}`, person] as const,
        ),
      ),
    ),
  );
  return (task: Task, draft: Draft): boolean => {
    if (objectionTo(members.get(task.assigneeId ?? ''), draft)) return false;
    if (task.state === 'claimed') return (task.claimedUntil ?? 0) > new Date();
    const candidate = candidates.get(`${task.jobRunId}/${task.kind}/${task.assigneeId}`);
    return task.isByHand || (candidate !== undefined && mayBeAsked(candidate, draft.column, draft.rows[0]));
  };
}

/** A paused job keeps its task, unless one that is running wants the same work. */
function ownNeed(task: Task, wanting: readonly Need[]): Need | undefined {
  const own = wanting.find(({ job }) => job.id === task.jobRunId);
  return own?.job.state === 'paused' && wanting.some(({ job }) => job.state === 'running') ? undefined : own;
}

/** The cells that leave a pattern become a dropped task, so that an undo can give them back to its holder. */
function recordLostRows(db: Transaction, { id, rows }: Task, left: readonly number[]) {
  const staying = new Set(left);
  const lost = rows.filter((row) => !staying.has(row));
  return db.$executeRaw`
    INSERT INTO "Task" (kind, "tableId", "columnId", "jobRunId", "assigneeId", reason, "isByHand", "createdAt", state, "closedAt", row, rows)
    SELECT kind, "tableId", "columnId", "jobRunId", "assigneeId", reason, "isByHand", "createdAt", 'dropped', ${new Date()}, ${lost[0]}, ${lost}::int[]
    FROM "Task" WHERE id = ${id} AND "assigneeId" IS NOT NULL`;
}

/** Drops and trims the tasks that are no longer wanted, and takes back those that their holders cannot keep. */
export async function reviewTasks(
  db: Transaction,
  dataset: DatasetState,
  work: WorkForPeople,
  tasks: readonly Task[],
) {
  const canKeep = keepTest(dataset);
  const draftTasks = taskDrafter(dataset.roster);
  const kept: KeptTask[] = [];
  const dropped: number[] = [];
  const released: Task[] = [];
  for (const task of tasks) {
    const { id, assigneeId, jobRunId } = task;
    const needs = task.rows.flatMap(
      (row) => ownNeed(task, work.of(task.kind as CellTaskKind, task.columnId ?? -1, row)) ?? [],
    );
    // A cell that no longer fits its pattern leaves it, or one answer would cover something else unseen.
    const draft = draftTasks(needs)
      .sort((a, b) => b.rows.length - a.rows.length)
      .at(0);
    // One that has become its holder's own work is made anew, so that an undo can give it back to them.
    if (!draft || draft.authors?.includes(assigneeId ?? '')) {
      dropped.push(id);
      continue;
    }
    const { rows, weight, involved = [] } = draft;
    if (rows.length < task.rows.length) await recordLostRows(db, task, rows);
    if (rows.length < task.rows.length || weight !== task.weight) {
      // Not if its holder has done some of its cells since it was read, or they would come back.
      await db.task.updateMany({
        where: { id, state: OPEN, rows: { equals: task.rows } },
        data: { ...withRowsLeft(draft.kind, task, rows), weight },
      });
    }
    const isLost = assigneeId !== null && !canKeep(task, draft);
    if (isLost) released.push(task);
    kept.push({
      // Whoever let a claim run out gets the task again only if nobody else is free.
      draft: {
        ...draft,
        id,
        declined: task.declinedBy,
        involved: isLost ? [...involved, assigneeId] : involved,
      },
      jobRunId: jobRunId as string,
      needsPerson: isLost || assigneeId === null,
    });
  }
  if (dropped.length + released.length === 0) return kept;
  await db.$executeRaw`
    UPDATE "Task" SET state = 'dropped', "closedAt" = ${new Date()}
    WHERE id = ANY (${dropped}::int[]) AND state IN ('queued', 'claimed')`;
  // Not if it has changed hands, or its claim was renewed, since it was read.
  await db.$executeRaw`
    UPDATE "Task" t SET state = 'queued', "assigneeId" = NULL, "claimedUntil" = NULL, "isByHand" = false, cost = 0
    FROM unnest(${released.map(({ id }) => id)}::int[], ${released.map(({ assigneeId }) => assigneeId)}::text[],
                ${released.map(({ claimedUntil }) => claimedUntil?.toISOString() ?? null)}::timestamp[]) AS was (id, holder, until)
    WHERE t.id = was.id AND t.state IN ('queued', 'claimed') AND t."assigneeId" = holder
      AND t."claimedUntil" IS NOT DISTINCT FROM until`;
  return kept;
}
