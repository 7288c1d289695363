import { type Fits, UNFIT } from './fit';
import type { AllocationInput, Candidate, Work } from './types';

export const NOBODY = -1;
/** Sums of fractions drift, and a budget that is exactly enough must be enough. */
export const SLACK = 1e-7;

/** Who holds which task, and what is left of the limits. Tasks and people are indices. */
export class Plan {
  readonly work: readonly Work[];
  readonly people: readonly Candidate[];
  readonly fits: Fits;
  readonly ranks: readonly Uint16Array[];
  readonly holder: Int32Array;
  /** Tasks that went back to their author, and stay there. */
  readonly isPinned: Uint8Array;
  readonly taskMinutes: Float64Array;
  /** By person. */
  readonly minuteCost: Float64Array;
  readonly room: Float64Array;
  readonly load: Int32Array;
  /** Those who may be given work. Only a budget of people leaves anyone out. */
  team: readonly number[] = [];
  isInTeam: readonly boolean[] = [];
  money: number;
  minutes: number;
  private readonly isEngaged: readonly boolean[];
  private readonly newcomers: number;

  constructor({ work, people, budget, engaged }: AllocationInput, fits: Fits) {
    this.work = work;
    this.people = people;
    this.fits = fits;
    this.ranks = fits.ranks;
    this.holder = new Int32Array(work.length).fill(NOBODY);
    this.isPinned = new Uint8Array(work.length);
    this.taskMinutes = new Float64Array(work.map(({ minutes }) => minutes));
    this.minuteCost = new Float64Array(people.map(({ hourlyCost }) => hourlyCost / 60));
    this.room = new Float64Array(people.map(({ capacity, load }) => capacity - load));
    this.load = new Int32Array(people.map(({ load }) => load));
    this.money = Math.max(0, budget.money ?? Infinity);
    this.minutes = Math.max(0, budget.minutes ?? Infinity);
    const ids = new Set(engaged);
    this.isEngaged = people.map(({ id }) => ids.has(id));
    this.newcomers = (budget.people ?? Infinity) - ids.size;
  }

  setTeam(team: readonly number[]): void {
    const members = new Set(team);
    this.team = team;
    this.isInTeam = this.people.map((_, person) => members.has(person));
  }

  movableTasks(): number[] {
    const tasks: number[] = [];
    for (let task = 0; task < this.holder.length; task++) {
      if (this.holder[task] !== NOBODY && !this.isPinned[task]) tasks.push(task);
    }
    return tasks;
  }

  /** Whether the person already counts against the budget of people. */
  isSeated(person: number): boolean {
    return this.isEngaged[person] || this.load[person] > this.people[person].load;
  }

  freeSeats(): number {
    return this.newcomers - this.isEngaged.filter((was, person) => !was && this.isSeated(person)).length;
  }

  /** Those whom the budget of people would let take one more task. */
  admissible(): number[] {
    const hasSeat = this.freeSeats() > 0;
    return [...this.people.keys()].filter((person) => hasSeat || this.isSeated(person));
  }

  cost(task: number, person: number): number {
    return person === NOBODY ? 0 : this.taskMinutes[task] * this.minuteCost[person];
  }

  /** What it adds to the bill to give the task to this person instead of its holder. */
  extraCost(task: number, person: number): number {
    return this.cost(task, person) - this.cost(task, this.holder[task]);
  }

  affords(cost: number): boolean {
    return cost <= this.money + SLACK;
  }

  /** Whether the task has no holder, and the budget still has the minutes for it. */
  isWaiting(task: number): boolean {
    return this.holder[task] === NOBODY && this.taskMinutes[task] <= this.minutes + SLACK;
  }

  /** Whether fit, capacity and money let the task go to this person now. */
  canGive(task: number, person: number): boolean {
    return (
      this.room[person] > 0 &&
      this.ranks[person][task] !== UNFIT &&
      this.affords(this.extraCost(task, person))
    );
  }

  /** The best member who can be given the task and ranks above `floor`: by rank, then by load. */
  best(task: number, floor = UNFIT): number {
    const { takers, starts } = this.fits;
    const { ranks, room, minuteCost, isInTeam } = this;
    const minutes = this.taskMinutes[task];
    const spare = this.money + this.cost(task, this.holder[task]) + SLACK;
    let best = NOBODY;
    let bar = floor + 1;
    for (let i = starts[task]; i < starts[task + 1]; i++) {
      const person = takers[i];
      const rank = ranks[person][task];
      if (rank < bar) break;
      if (room[person] <= 0 || minutes * minuteCost[person] > spare || !isInTeam[person]) continue;
      if (best === NOBODY || this.load[person] < this.load[best]) best = person;
      bar = rank;
    }
    return best;
  }

  give(task: number, person: number): void {
    const giver = this.holder[task];
    this.money -= this.extraCost(task, person);
    if (giver === NOBODY) this.minutes -= this.taskMinutes[task];
    else {
      this.load[giver]--;
      this.room[giver]++;
    }
    this.load[person]++;
    this.room[person]--;
    this.holder[task] = person;
  }
}
