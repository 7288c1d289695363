import { INDEPENDENT, UNFIT } from './fit';
import { Holdings } from './holdings';
import { NOBODY, type Plan, SLACK } from './plan';

type Move = readonly [task: number, person: number];

/**
 * Places tasks in order, making room by passing earlier ones on (augmenting paths). The search runs over
 * people, not tasks, so it costs the same however many different sets of people the tasks have.
 */
class Matching {
  private readonly plan: Plan;
  private readonly isThrifty: boolean;
  private readonly holdings: Holdings;
  /** What an hour of each person costs, as far as this matching cares. */
  private readonly price: number[];
  /** No chain from this person ends at a lower price. It only rises, which spares hopeless searches. */
  private readonly floor: number[];
  /** Members with room, cheapest first, and the rest. Passing work on leaves a full person full. */
  private readonly open: number[];
  private readonly full: number[] = [];

  constructor(plan: Plan, isThrifty: boolean) {
    this.plan = plan;
    this.isThrifty = isThrifty;
    this.holdings = new Holdings(plan, (task, person) => this.suits(task, person));
    this.price = plan.people.map(({ hourlyCost }) => (isThrifty ? hourlyCost : 0));
    this.floor = plan.people.map(() => 0);
    this.open = plan.team.filter((one) => plan.room[one] > 0).sort((a, b) => this.price[a] - this.price[b]);
  }

  /** False if there was room for the task but not money. */
  place(task: number): boolean {
    const { plan } = this;
    const direct = this.isThrifty ? this.cheapest(task) : plan.best(task);
    const affordable = ((plan.money + 2 * SLACK) * 60) / plan.taskMinutes[task];
    const chain = this.chain(task, direct === NOBODY ? affordable : this.price[direct]);
    const cost = chain.reduce((sum, [moved, person]) => sum + plan.extraCost(moved, person), 0);
    if (chain.length > 0 && (direct === NOBODY ? plan.affords(cost) : cost < plan.cost(task, direct))) {
      for (const [moved, person] of chain) this.holdings.give(moved, person);
      this.noteIfFull(chain[0][1]);
    } else if (direct !== NOBODY) {
      this.holdings.give(task, direct);
      this.noteIfFull(direct);
    } else return chain.length === 0 && !this.open.some((one) => this.suits(task, one));
    return true;
  }

  private noteIfFull(person: number): void {
    if (this.plan.room[person] <= 0) this.full.push(...this.open.splice(this.open.indexOf(person), 1));
  }

  private cheapest(task: number): number {
    const { plan, price } = this;
    let best = NOBODY;
    for (const person of this.open) {
      if (best !== NOBODY && price[person] > price[best]) break;
      if (!plan.canGive(task, person) || !this.suits(task, person)) continue;
      const lead = best === NOBODY ? 1 : plan.ranks[person][task] - plan.ranks[best][task];
      if (lead > 0 || (lead === 0 && plan.load[person] < plan.load[best])) best = person;
    }
    return best === NOBODY ? plan.best(task) : best;
  }

  /** Saving money is no reason to ask a voucher. */
  private suits(task: number, person: number): boolean {
    return this.plan.ranks[person][task] > (this.isThrifty ? INDEPENDENT : UNFIT);
  }

  /** Moves that put the task with someone full, and end at the lowest price below `limit`. Empty if none do. */
  private chain(task: number, limit: number): Move[] {
    const { plan, price, floor, open, holdings } = this;
    if (open.length === 0 || price[open[0]] >= limit) return [];
    const queue = this.full.filter((one) => floor[one] < limit && this.suits(task, one));
    if (queue.length === 0) return [];
    const arriving = new Array<number | undefined>(plan.people.length);
    for (const person of queue) arriving[person] = task;
    let end = NOBODY;
    let lowest = limit;
    for (const giver of queue) {
      if (floor[giver] >= lowest) continue;
      for (const taker of open) {
        if (price[taker] >= lowest) break;
        arriving[taker] = holdings.taskToPass(giver, taker);
        if (arriving[taker] === undefined) continue;
        end = taker;
        lowest = price[taker];
      }
      if (lowest === price[open[0]]) break;
      for (const taker of this.full) {
        if (arriving[taker] !== undefined || floor[taker] >= lowest) continue;
        arriving[taker] = holdings.taskToPass(giver, taker);
        if (arriving[taker] !== undefined) queue.push(taker);
      }
    }
    for (const person of queue) floor[person] = Math.max(floor[person], lowest);
    const moves: Move[] = [];
    for (let person = end; person !== NOBODY; ) {
      const moved = arriving[person] as number;
      moves.push([moved, person]);
      person = plan.holder[moved];
    }
    return moves;
  }
}

/** Covers all that the team can hold, each task with the best person free. False as soon as money runs short. */
export function coverWithTheBest(plan: Plan): boolean {
  const matching = new Matching(plan, false);
  return plan.work.every((_, task) => !plan.isWaiting(task) || matching.place(task));
}

/** Covers all that the team can hold and the money can pay for, each task at the least added cost. */
export function coverWithTheCheapest(plan: Plan): void {
  const matching = new Matching(plan, true);
  for (const task of plan.work.keys()) if (plan.isWaiting(task)) matching.place(task);
}
