import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import type { CellTaskKind } from '../tasks/finish-tasks';
import { CellSet } from './cell-map';
import { taskDrafter } from './draft-tasks';
import type { DatasetState } from './find-needs';
import { draftWithFormerHolders } from './former-holders';
import type { LiveJob } from './live-jobs';
import type { Mark } from './mark';
import { type Commitments, placeJobs } from './place-jobs';
import { KINDS_IN_TURN, type Placed, readLoads, readSpending, withLoads } from './place-tasks';
import { type Freed, hasRoomFor, queuesOf, readFirstInQueues } from './queues';
import type { KeptTask } from './review-tasks';
import { mayDo } from './roster';
import type { Survey } from './survey';
import type { WorkForPeople } from './work-for-people';

/** Tasks read from the head of a queue, and how many times more when they leave room unused. */
const [FIRST_IN_QUEUE, WIDENING] = [8, 8];
/** Sums of fractions drift. */
const DRIFT = 1e-6;

type Limits = Pick<Mark, 'fullIds' | 'spent'>;

const hasBudget = ({ budget }: LiveJob) => Object.values(budget).some((limit) => limit !== undefined);

/** Counts the tasks of those who have a capacity, and of those who may be given work of these kinds. */
async function readCommitments(
  db: Transaction,
  { jobs, roster }: DatasetState,
  kinds: readonly CellTaskKind[],
): Promise<Commitments> {
  const budgeted = jobs.filter(hasBudget);
  const people = roster.filter(
    (member) => Number.isFinite(member.capacity) || kinds.some((kind) => mayDo(member, kind)),
  );
  const [loads, spending] = await Promise.all([
    readLoads(db, people),
    Promise.all(budgeted.map(async ({ id }) => [id, await readSpending(db, id)] as const)),
  ]);
  return { loads, spending: new Map(spending) };
}

/** Who is full and what each budget has spent, once these tasks are counted too. */
function limitsOf({ roster }: DatasetState, commitments: Commitments, placed: readonly Placed[]): Limits {
  const loads = withLoads(commitments.loads, placed);
  const spent = [...commitments.spending].map(([id, earlier]) => {
    const all = earlier.concat(placed.filter(({ jobRunId, assigneeId }) => assigneeId && jobRunId === id));
    const sum = (of: 'minutes' | 'cost') => all.reduce((total, task) => total + task[of], 0);
    const people = [...new Set(all.map(({ kind, assigneeId }) => kind + assigneeId))].sort().join();
    return [id, { minutes: sum('minutes'), cost: sum('cost'), people }];
  });
  return {
    fullIds: roster.flatMap(({ id, capacity }) => ((loads.get(id) ?? 0) >= capacity ? id : [])),
    spent: Object.fromEntries(spent),
  };
}

const freedSince = (then: Limits, now: Limits): Freed => ({
  personIds: then.fullIds.filter((id) => !now.fullIds.includes(id)),
  jobRunIds: Object.entries(now.spent).flatMap(([id, { minutes, cost, people }]) => {
    const was = then.spent[id];
    return minutes < was.minutes - DRIFT || cost < was.cost - DRIFT || people !== was.people ? id : [];
  }),
});

/** Finds people for the work that has no task and the tasks that have no person, and says which limits that reaches. */
export async function placeWork(
  services: Services,
  survey: Survey,
  work: WorkForPeople,
  kept: readonly KeptTask[],
) {
  const { db } = services;
  const { dataset, since } = survey;
  const inTasks = { repair: new CellSet(), validate: new CellSet() };
  for (const { draft } of kept) inTasks[draft.kind].add(draft.column, draft.rows);
  const fresh = work.all.filter(
    ([{ step, column, row }]) => !inTasks[step as keyof typeof inTasks].get(column.id, row),
  );
  const waiting = kept.filter(({ needsPerson }) => needsPerson);
  const kinds = KINDS_IN_TURN.filter(
    (kind) =>
      // Room in a budget may bring any task out of its queue.
      dataset.jobs.some(hasBudget) ||
      fresh.some(([{ step }]) => step === kind) ||
      waiting.some(({ draft }) => draft.kind === kind),
  );
  const [commitments, draftsOf] = await Promise.all([
    readCommitments(db, dataset, kinds),
    draftWithFormerHolders(db, dataset, fresh, taskDrafter(dataset.roster)),
  ]);

  const room = since && { ...commitments, freed: freedSince(since, limitsOf(dataset, commitments, [])) };
  const opened = room ? queuesOf(dataset).filter((queue) => hasRoomFor(queue, dataset, room)) : [];
  const sizes = new Map(opened.map((queue) => [queue, FIRST_IN_QUEUE]));
  for (;;) {
    const first = sizes.size > 0 ? await readFirstInQueues(services, survey, sizes) : undefined;
    const inOrder = waiting.concat(first?.waiting ?? []).sort((a, b) => a.draft.id - b.draft.id);
    const placed = placeJobs(
      dataset,
      { waiting: inOrder, draftsOf },
      first ? [work, first.work] : [work],
      commitments,
    );
    const short =
      first?.cut.filter(({ queue, last }) => room && hasRoomFor(queue, dataset, room, { last, placed })) ??
      [];
    if (short.length === 0) return { placed, limits: limitsOf(dataset, commitments, placed) };
    for (const { queue } of short) sizes.set(queue, WIDENING * (sizes.get(queue) as number));
  }
}
