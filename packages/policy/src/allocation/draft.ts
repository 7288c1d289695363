import { INDEPENDENT } from './fit';
import { NOBODY, type Plan, SLACK } from './plan';

/** The tasks that one person could take: large ones first, then those that few others can. */
interface Offer {
  readonly tasks: Int32Array;
  readonly expertise: Float32Array;
  readonly otherColumns: number;
}

function offersOf({ fits, ranks, holder }: Plan, cells: Int32Array): Offer[] {
  const { starts } = fits;
  const alike = new Map<number, number[]>();
  for (let task = 0; task < holder.length; task++) {
    const key = starts[task + 1] - starts[task] - cells[task] * (ranks.length + 1);
    if (holder[task] === NOBODY && !alike.get(key)?.push(task)) alike.set(key, [task]);
  }
  const order = [...alike].sort(([a], [b]) => a - b).flatMap(([, tasks]) => tasks);
  // One stretch of each array for each person.
  const next = new Int32Array(ranks.length + 1);
  for (const task of order) for (let i = starts[task]; i < starts[task + 1]; i++) next[fits.takers[i] + 1]++;
  for (let person = 0; person < ranks.length; person++) next[person + 1] += next[person];
  const first = next.slice();
  const tasks = new Int32Array(first[ranks.length]);
  const expertise = new Float32Array(tasks.length);
  const otherColumns = new Float64Array(ranks.length);
  for (const task of order) {
    for (let i = starts[task]; i < starts[task + 1]; i++) {
      const person = fits.takers[i];
      const rank = ranks[person][task];
      const merit = fits.merit(task, rank);
      otherColumns[person] += merit.otherColumns;
      tasks[next[person]] = task;
      expertise[next[person]++] = rank > INDEPENDENT ? merit.expertise : 0;
    }
  }
  return ranks.map((_, person) => ({
    tasks: tasks.subarray(first[person], next[person]),
    expertise: expertise.subarray(first[person], next[person]),
    otherColumns: otherColumns[person] / (next[person] - first[person]),
  }));
}

/** A rough allocation, which serves only to tell what one more person would add. */
export class Draft {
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
