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

  constructor(plan: Plan, isThrifty: boolean) {
    this.plan = plan;
    this.isThrifty = isThrifty;
    this.holdings = new Holdings(plan, (task, person) => this.suits(task, person));
    this.price = plan.people.map(({ hourlyCost }) => (isThrifty ? hourlyCost : 0));
    this.floor = plan.people.map(() => 0);
  }

  /** False if there was room for the task but not money. */
  place(task: number): boolean {
    const { plan } = this;
    const direct = this.isThrifty ? this.cheapest(task) : plan.best(task, plan.team);
    const affordable = ((plan.money + 2 * SLACK) * 60) / plan.taskMinutes[task];
    const chain = this.chain(task, direct === NOBODY ? affordable : this.price[direct]);
    const cost = chain.reduce((sum, [moved, person]) => sum + plan.extraCost(moved, person), 0);
    if (chain.length > 0 && (direct === NOBODY ? plan.affords(cost) : cost < plan.cost(task, direct))) {
      for (const [moved, person] of chain) this.holdings.give(moved, person);
    } else if (direct !== NOBODY) this.holdings.give(task, direct);
    else
      return (
        chain.length === 0 && !plan.team.some((one) => plan.ranks[one][task] !== UNFIT && plan.room[one] > 0)
      );
    return true;
  }

  private cheapest(task: number): number {
    const { plan, price } = this;
    let cheapest: number[] = [];
    let lowest = Infinity;
    for (const person of plan.team) {
      if (price[person] > lowest || !this.suits(task, person) || !plan.canGive(task, person)) continue;
      if (price[person] < lowest) cheapest = [];
      lowest = price[person];
      cheapest.push(person);
    }
    return plan.best(task, cheapest.length > 0 ? cheapest : plan.team);
  }

  /** Saving money is no reason to ask a voucher. */
  private suits(task: number, person: number): boolean {
    return this.plan.ranks[person][task] > (this.isThrifty ? INDEPENDENT : UNFIT);
  }

  /** Moves that put the task with someone full, and end at the lowest price below `limit`. Empty if none do. */
  private chain(task: number, limit: number): Move[] {
    const { plan, price, floor } = this;
    if (limit === 0) return [];
    const queue = plan.team.filter(
      (one) => floor[one] < limit && plan.room[one] <= 0 && this.suits(task, one),
    );
    if (queue.length === 0) return [];
    const arriving: (number | undefined)[] = plan.people.map(() => undefined);
    for (const person of queue) arriving[person] = task;
    const unbeatable = Math.min(...queue.map((person) => floor[person]));
    let [end, lowest] = [NOBODY, limit];
    for (let next = 0; next < queue.length && lowest > unbeatable; next++) {
      for (const taker of plan.team) {
        const isFull = plan.room[taker] <= 0;
        if (arriving[taker] !== undefined || (isFull ? floor[taker] : price[taker]) >= lowest) continue;
        arriving[taker] = this.holdings.taskToPass(queue[next], taker);
        if (arriving[taker] === undefined) continue;
        if (isFull) queue.push(taker);
        else [end, lowest] = [taker, price[taker]];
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
