import { type Candidate, mayBeAsked } from '@emend/policy';
import { type Draft, taskDrafter } from './draft-tasks';
import type { DatasetState, Need } from './find-needs';
import type { Task } from './open-tasks';
import { peopleFor } from './place-tasks';
import { candidatesFor, type Member, mayDo } from './roster';
import type { WorkForPeople } from './work-for-people';

/** A stored task that some job still wants. */
export interface KeptTask {
  readonly draft: Draft & { readonly id: number };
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

/** Whether a task's holder may keep it. One that they would no longer be given is theirs only while they have it claimed. */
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
  return (task: Task, draft: Draft): 'yes' | 'whileClaimed' | 'no' => {
    if (objectionTo(members.get(task.assigneeId ?? ''), draft)) return 'no';
    const isClaimed = task.state === 'claimed';
    if (isClaimed && (task.claimedUntil ?? 0) <= new Date()) return 'no';
    const candidate = candidates.get(`${task.jobRunId}/${task.kind}/${task.assigneeId}`);
    if (task.isByHand || (candidate && mayBeAsked(candidate, draft.column, draft.rows[0]))) return 'yes';
    return isClaimed ? 'whileClaimed' : 'no';
  };
}

/** A paused job keeps its task, unless one that is running wants the same work. */
function ownNeed(task: Task, wanting: readonly Need[]): Need | undefined {
  const own = wanting.find(({ job }) => job.id === task.jobRunId);
  return own?.job.state === 'paused' && wanting.some(({ job }) => job.state === 'running') ? undefined : own;
}

/** Which tasks are no longer wanted, or only in part, and which their holders cannot keep. */
export function reviewTasks(dataset: DatasetState, work: WorkForPeople, tasks: readonly Task[]) {
  const canKeep = keepTest(dataset);
  const draftTasks = taskDrafter(dataset.roster);
  const kept: KeptTask[] = [];
  const changed: { task: Task; draft: Draft }[] = [];
  const released: Task[] = [];
  const droppedIds: number[] = [];
  const onlyClaimedIds: number[] = [];
  for (const task of tasks) {
    const { id, assigneeId, jobRunId } = task;
    const needs = task.rows.flatMap((row) => ownNeed(task, work.of(task.kind, task.columnId, row)) ?? []);
    // A cell that no longer fits its pattern leaves it, or one answer would cover something else unseen.
    const draft = draftTasks(needs)
      .sort((a, b) => b.rows.length - a.rows.length)
      .at(0);
    // One that has become its holder's own work is made anew, so that an undo can give it back to them.
    if (!draft || draft.authors?.includes(assigneeId ?? '')) {
      droppedIds.push(id);
      continue;
    }
    const { rows, weight, involved = [] } = draft;
    if (rows.length < task.rows.length || weight !== task.weight) changed.push({ task, draft });
    const mayKeep = assigneeId && canKeep(task, draft);
    const isLost = assigneeId !== null && mayKeep === 'no';
    if (isLost) released.push(task);
    if (mayKeep === 'whileClaimed') onlyClaimedIds.push(id);
    kept.push({
      // Whoever let a claim run out gets the task again only if nobody else is free.
      draft: Object.assign({}, draft, {
        id,
        declined: task.declinedBy,
        involved: isLost ? [...involved, assigneeId] : involved,
      }),
      jobRunId,
      needsPerson: isLost || assigneeId === null,
    });
  }
  return { kept, changed, released, droppedIds, onlyClaimedIds };
}
