import { allocate } from '@emend/policy';
import type { Transaction } from '../../platform/services/database';
import { type AgentChoice, ANYONE, hasPeople, PLACES } from '../jobs/definition';
import { type CellTaskKind, OPEN } from '../tasks/finish-tasks';
import type { Draft } from './draft-tasks';
import { explain } from './explain';
import type { LiveJob } from './live-jobs';
import { candidatesFor, type Member, mayDo } from './roster';

export interface Placed extends Draft {
  readonly jobRunId: string;
  readonly assigneeId: string | null;
  readonly reason: string;
  readonly cost: number;
}

type Spending = Pick<Placed, 'kind' | 'assigneeId' | 'minutes' | 'cost'>;

/** A job with no people in a place can still need one there: in a protected column, or when programs disagree. */
export function peopleFor(job: LiveJob, kind: CellTaskKind): readonly AgentChoice[] {
  const place = job[PLACES[kind]];
  return hasPeople(place) ? place : ANYONE;
}

/** Everyone's open tasks, in all datasets. */
export async function readLoads(db: Transaction): Promise<Map<string, number>> {
  const loads = await db.task.groupBy({
    by: ['assigneeId'],
    where: { state: OPEN, kind: { not: 'label' }, assigneeId: { not: null } },
    _count: true,
  });
  return new Map(loads.map(({ assigneeId, _count }) => [assigneeId as string, _count]));
}

/** What a job has spent or promised. */
export async function readSpending(db: Transaction, jobRunId: string): Promise<Spending[]> {
  const sums = await db.task.groupBy({
    by: ['kind', 'assigneeId'],
    where: { jobRunId, state: { not: 'dropped' }, assigneeId: { not: null } },
    _sum: { minutes: true, cost: true },
  });
  return sums.map(({ kind, assigneeId, _sum }) => ({
    kind: kind as CellTaskKind,
    assigneeId,
    minutes: _sum.minutes ?? 0,
    cost: _sum.cost ?? 0,
  }));
}

/** Finds people for a job's drafts, heaviest first, and adds to `loads`. Work already begun is validated first. */
export function placeTasks(
  job: LiveJob,
  drafts: readonly Draft[],
  {
    roster,
    loads,
    spent,
  }: { roster: readonly Member[]; loads: Map<string, number>; spent: readonly Spending[] },
): Placed[] {
  let placed: Placed[] = [];
  for (const kind of ['validate', 'repair'] as const) {
    const work = drafts.filter((draft) => draft.kind === kind).sort((a, b) => b.weight - a.weight);
    if (work.length === 0) continue;
    const promised = [...spent, ...placed].filter(({ assigneeId }) => assigneeId !== null);
    const left = (limit: number | undefined, of: 'cost' | 'minutes') =>
      limit === undefined
        ? undefined
        : Math.max(
            0,
            promised.reduce((rest, task) => rest - task[of], limit),
          );
    const placements = allocate({
      work,
      people: candidatesFor(roster, peopleFor(job, kind), kind, loads),
      budget: {
        people: job.budget.people,
        money: left(job.budget.money, 'cost'),
        minutes: left(job.budget.minutes, 'minutes'),
      },
      // Someone who can no longer do the work gives up their place. Someone who is only away keeps it.
      engaged: roster
        .filter((member) => mayDo(member, kind) && !member.isSuspended)
        .filter(({ id }) => promised.some((task) => task.kind === kind && task.assigneeId === id))
        .map(({ id }) => id),
    });
    placed = placed.concat(
      placements.map((placement, index) => {
        const { person } = placement;
        if (person !== null) loads.set(person, (loads.get(person) ?? 0) + 1);
        const cost = placement.person === null ? 0 : placement.cost;
        return {
          ...work[index],
          jobRunId: job.id,
          assigneeId: person,
          cost,
          reason: explain(work[index], placement),
        };
      }),
    );
  }
  return placed;
}
