import { allocate, type Obstacle } from '@emend/policy';
import type { Transaction } from '../../platform/services/database';
import { type AgentChoice, ANYONE, hasPeople, PLACES } from '../jobs/definition';
import type { CellTaskKind } from '../tasks/finish-tasks';
import type { Draft } from './draft-tasks';
import { explain } from './explain';
import type { LiveJob } from './live-jobs';
import { candidatesFor, type Member, mayDo } from './roster';

export interface Placed extends Draft {
  readonly jobRunId: string;
  readonly assigneeId: string | null;
  readonly reason: string;
  readonly cost: number;
  /** As the `Task` model describes it. */
  readonly waitsFor: 'room' | 'change' | null;
}

/** Work already begun is validated first. */
export const KINDS_IN_TURN = ['validate', 'repair'] as const;

const LIMITS: readonly Obstacle[] = ['capacity', 'people', 'money', 'minutes'];

export type Spending = Pick<Placed, 'kind' | 'assigneeId' | 'minutes' | 'cost'>;

/** A job with no people in a place can still need one there: in a protected column, or when programs disagree. */
export function peopleFor(job: LiveJob, kind: CellTaskKind): readonly AgentChoice[] {
  const place = job[PLACES[kind]];
  return hasPeople(place) ? place : ANYONE;
}

/** These people's open tasks, in all datasets. */
export async function readLoads(db: Transaction, people: readonly Member[]): Promise<Map<string, number>> {
  const loads = await db.$queryRaw<{ id: string; load: number }[]>`
    SELECT id, (
      SELECT count(*)::int FROM "Task" WHERE "assigneeId" = person.id AND state IN ('queued', 'claimed') AND kind IN ('repair', 'validate')) AS load
    FROM unnest(${people.map(({ id }) => id)}::text[]) person (id)`;
  return new Map(loads.map(({ id, load }) => [id, load]));
}

export function withLoads(
  loads: ReadonlyMap<string, number>,
  placed: readonly Placed[],
): Map<string, number> {
  const sums = new Map(loads);
  for (const { assigneeId } of placed) if (assigneeId) sums.set(assigneeId, (sums.get(assigneeId) ?? 0) + 1);
  return sums;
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

/** Finds people for a job's drafts, heaviest first, and adds to `loads`. */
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
  for (const kind of KINDS_IN_TURN) {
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
        const isParked = placement.person === null && !work[index].returnTo;
        // Spreading is several times slower, and this runs for every task of a job.
        return Object.assign({}, work[index], {
          jobRunId: job.id,
          assigneeId: person,
          cost,
          reason: explain(work[index], placement),
          waitsFor: !isParked
            ? null
            : LIMITS.includes(placement.obstacle)
              ? ('room' as const)
              : ('change' as const),
        });
      }),
    );
  }
  return placed;
}
