import { INDEPENDENT, UNFIT } from './fit';
import { NOBODY, type Plan, SLACK } from './plan';
import type { Ground } from './types';

/** The tasks that one person could take: large ones first, then those that few others can. */
interface Offer {
  readonly tasks: Int32Array;
  readonly expertise: Float32Array;
  readonly otherColumns: number;
}

function offersOf({ fits, ranks, holder }: Plan, cells: Int32Array): Offer[] {
  const takers = new Int32Array(holder.length);
  for (const own of ranks)
    for (let task = 0; task < own.length; task++) takers[task] += Math.min(own[task], 1);
  const order = [...holder.keys()]
    .filter((task) => holder[task] === NOBODY)
    .sort((a, b) => cells[b] - cells[a] || takers[a] - takers[b]);
  const tasks = new Int32Array(order.length);
  const expertise = new Float32Array(order.length);
  return ranks.map((own) => {
    let count = 0;
    let otherColumns = 0;
    for (const task of order) {
      if (own[task] === UNFIT) continue;
      const merit = fits.merit(task, own[task]);
      otherColumns += merit.otherColumns;
      tasks[count] = task;
      expertise[count++] = own[task] > INDEPENDENT ? merit.expertise : 0;
    }
    return {
      tasks: tasks.slice(0, count),
      expertise: expertise.slice(0, count),
      otherColumns: otherColumns / count,
    };
  });
}

/** A rough allocation, which serves only to tell what one more person would add. */
class Draft {
  readonly offers: Offer[];
  money: number;
  private minutes: number;
  private readonly plan: Plan;
  private readonly isCovered: Uint8Array;
  private readonly expertise: Float32Array;
  private readonly cells: Int32Array;

  constructor(plan: Plan) {
    this.plan = plan;

    this.isCovered = new Uint8Array(plan.work.length);
    this.expertise = new Float32Array(plan.work.length);
    this.cells = new Int32Array(plan.work.map(({ rows }) => rows.length));
    this.offers = offersOf(plan, this.cells);
    this.money = plan.money;
    this.minutes = plan.minutes;
  }

  /** The uncovered work that the person could take with this much money. */
  share(person: number, money: number, isTaken = false) {
    const { tasks, expertise } = this.offers[person];
    const { taskMinutes, minuteCost } = this.plan;
    const rate = minuteCost[person];
    const limit = Math.min(this.minutes, rate > 0 ? money / rate : Infinity) + SLACK;
    const room = this.plan.room[person];
    const share = { tasks: 0, cells: 0, minutes: 0, expertise: 0 };
    for (let i = 0; i < tasks.length && share.tasks < room; i++) {
      const task = tasks[i];
      if (this.isCovered[task] || share.minutes + taskMinutes[task] > limit) continue;
      share.tasks++;
      share.cells += this.cells[task];
      share.minutes += taskMinutes[task];
      share.expertise += this.cells[task] * expertise[i];
      if (!isTaken) continue;
      this.isCovered[task] = 1;
      this.expertise[task] = expertise[i];
    }
    return share;
  }

  /** How much better the person would do `room` of the tasks that are already covered. */
  betterment(person: number, room: number, isTaken = false): number {
    const { tasks, expertise } = this.offers[person];
    let total = 0;
    for (let i = 0, taken = 0; i < tasks.length && taken < room; i++) {
      const task = tasks[i];
      if (!this.isCovered[task] || expertise[i] <= this.expertise[task]) continue;
      total += (expertise[i] - this.expertise[task]) * this.cells[task];
      taken++;
      if (isTaken) this.expertise[task] = expertise[i];
    }
    return total;
  }

  addedExpertise(person: number): number {
    const { tasks, expertise } = this.share(person, this.money);
    return expertise + this.betterment(person, this.plan.room[person] - tasks);
  }

  add(person: number): void {
    const { tasks, minutes } = this.share(person, this.money, true);
    this.betterment(person, this.plan.room[person] - tasks, true);
    this.money -= minutes * this.plan.minuteCost[person];
    this.minutes -= minutes;
  }
}

export interface Team {
  readonly members: readonly number[];
  /** By member and outsider: the step at which the outsider lost the seat. */
  readonly contests: ReadonlyMap<number, ReadonlyMap<number, Ground>>;
}

type Step = readonly [Ground, (person: number) => number];

function contest(waiting: readonly number[], steps: readonly Step[]) {
  const lostAt = new Map<number, Ground>();
  let leaders = waiting;
  for (const [ground, score] of steps) {
    if (leaders.length === 1) break;
    for (const person of leaders) lostAt.set(person, ground);
    const scores = leaders.map(score);
    const top = Math.max(...scores);
    leaders = leaders.filter((_, i) => scores[i] >= top - SLACK);
  }
  return { winner: leaders[0], lostAt };
}

/** Greedy weighted set cover: each free seat goes to whoever adds most cells, then expertise, at least cost. */
export function chooseTeam(plan: Plan): Team {
  const everyone = [...plan.people.keys()];
  const members = everyone.filter((person) => plan.isSeated(person));
  const contests = new Map<number, Map<number, Ground>>();
  const seats = plan.freeSeats();
  if (seats >= everyone.length - members.length) return { members: everyone, contests };
  if (seats <= 0) return { members, contests };

  const draft = new Draft(plan);
  for (const person of members) draft.add(person);
  const steps: Step[] = [
    ['coverage', (person) => draft.share(person, draft.money).cells],
    // Once the draft's money is spent, one more person may still stretch the real budget.
    ['coverage', (person) => draft.share(person, plan.money).cells],
    ['expertise', (person) => draft.addedExpertise(person)],
    ['otherColumns', (person) => draft.offers[person].otherColumns],
    ['cost', (person) => -plan.people[person].hourlyCost],
    ['load', (person) => -plan.load[person]],
  ];
  let waiting = everyone.filter(
    (one) => !plan.isSeated(one) && plan.room[one] > 0 && draft.offers[one].tasks.length > 0,
  );
  for (let seat = 0; seat < seats && waiting.length > 0; seat++) {
    const { winner, lostAt } = contest(waiting, steps);
    draft.add(winner);
    members.push(winner);
    contests.set(winner, lostAt);
    waiting = waiting.filter((person) => person !== winner);
  }
  return { members: members.sort((a, b) => a - b), contests };
}
