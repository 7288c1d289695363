import type { Fits } from './fit';
import type { AllocationInput, Candidate, Work } from './types';

export const NOBODY = -1;
/** Sums of fractions drift, and a budget that is exactly enough must be enough. */
export const SLACK = 1e-7;

/** Who holds which task, and what is left of the limits. Tasks and people are indices. */
export class Plan {
  readonly work: readonly Work[];
  readonly people: readonly Candidate[];
  readonly fits: readonly Fits[];
  readonly holder: Int32Array;
  /** Tasks that went back to their author, and stay there. */
  readonly isPinned: Uint8Array;
  /** Those who may be given work. Only a budget of people leaves anyone out. */
  team: readonly number[] = [];
  isInTeam: readonly boolean[] = [];
  money: number;
  minutes: number;
  private readonly held: Int32Array;
  private readonly isEngaged: readonly boolean[];
  private readonly newcomers: number;

  constructor({ work, people, budget, engaged }: AllocationInput, fits: readonly Fits[]) {
    this.work = work;
    this.people = people;
    this.fits = fits;
    this.holder = new Int32Array(work.length).fill(NOBODY);
    this.isPinned = new Uint8Array(work.length);
    this.money = Math.max(0, budget.money ?? Infinity);
    this.minutes = Math.max(0, budget.minutes ?? Infinity);
    this.held = new Int32Array(people.length);
    const ids = new Set(engaged);
    this.isEngaged = people.map(({ id }) => ids.has(id));
    this.newcomers = (budget.people ?? Infinity) - ids.size;
  }

  setTeam(team: readonly number[]): void {
    this.team = team;
    this.isInTeam = this.people.map((_, person) => team.includes(person));
  }

  load(person: number): number {
    return this.people[person].load + this.held[person];
  }

  room(person: number): number {
    return this.people[person].capacity - this.load(person);
  }

  /** Whether the person already counts against the budget of people. */
  isSeated(person: number): boolean {
    return this.isEngaged[person] || this.held[person] > 0;
  }

  freeSeats(): number {
    return this.held.reduce(
      (seats, held, person) => (held > 0 && !this.isEngaged[person] ? seats - 1 : seats),
      this.newcomers,
    );
  }

  cost(task: number, person: number): number {
    return person === NOBODY ? 0 : (this.work[task].minutes * this.people[person].hourlyCost) / 60;
  }

  /** What it adds to the bill to give the task to this person instead of its holder. */
  extraCost(task: number, person: number): number {
    return this.cost(task, person) - this.cost(task, this.holder[task]);
  }

  affords(cost: number): boolean {
    return cost <= this.money + SLACK;
  }

  hasTimeFor(task: number): boolean {
    return this.work[task].minutes <= this.minutes + SLACK;
  }

  /** Whether fit, capacity and money let the task go to this person now. */
  canGive(task: number, person: number): boolean {
    return (
      this.fits[task][person] !== null && this.room(person) > 0 && this.affords(this.extraCost(task, person))
    );
  }

  rank(task: number, person: number): number {
    return this.fits[task][person]?.rank ?? -1;
  }

  /** The best of these people who can be given the task: by fit, then by load. */
  best(task: number, among: readonly number[]): number {
    let [best, bestRank] = [NOBODY, 0];
    for (const person of among) {
      const rank = this.rank(task, person);
      if (rank < bestRank || !this.canGive(task, person)) continue;
      if (best === NOBODY || rank > bestRank || this.load(person) < this.load(best)) {
        best = person;
        bestRank = rank;
      }
    }
    return best;
  }

  give(task: number, person: number): void {
    this.money -= this.extraCost(task, person);
    if (this.holder[task] === NOBODY) this.minutes -= this.work[task].minutes;
    else this.held[this.holder[task]]--;
    this.held[person]++;
    this.holder[task] = person;
  }
}
