import { NOBODY, type Plan, SLACK } from './plan';

type Move = readonly [task: number, person: number];

/**
 * Places tasks in order, making room by handing earlier ones on (augmenting paths). The search runs over
 * people, not tasks, so it costs the same however many different sets of people the tasks have.
 */
class Matching {
  private readonly plan: Plan;
  private readonly isThrifty: boolean;
  /** What an hour of each person costs, as far as this matching cares. */
  private readonly price: number[];
  /** Every task that each person has been given, including those since handed on. */
  private readonly given: number[][];
  /** By giver and taker: how many of `given` are known not to pass between them. */
  private readonly passed: Int32Array[];
  /** No chain from this person ends at a lower price. It only rises, which spares hopeless searches. */
  private readonly floor: number[];

  constructor(plan: Plan, isThrifty: boolean) {
    this.plan = plan;
    this.isThrifty = isThrifty;
    this.price = plan.people.map(({ hourlyCost }) => (isThrifty ? hourlyCost : 0));
    this.given = plan.people.map(() => []);
    this.passed = plan.people.map(() => new Int32Array(plan.people.length));
    this.floor = plan.people.map(() => 0);
  }

  place(task: number): void {
    const { plan } = this;
    const direct = this.isThrifty ? this.cheapest(task) : plan.best(task, plan.team);
    const affordable = ((plan.money + 2 * SLACK) * 60) / plan.work[task].minutes;
    const chain = this.chain(task, direct === NOBODY ? affordable : this.price[direct]);
    const cost = chain.reduce((sum, [moved, person]) => sum + plan.extraCost(moved, person), 0);
    const isBetter = direct === NOBODY ? plan.affords(cost) : cost < plan.cost(task, direct);
    if (chain.length > 0 && isBetter) for (const [moved, person] of chain) this.give(moved, person);
    else if (direct !== NOBODY) this.give(task, direct);
  }

  private give(task: number, person: number): void {
    this.plan.give(task, person);
    this.given[person].push(task);
  }

  private cheapest(task: number): number {
    const { plan, price } = this;
    let [cheapest, lowest]: [number[], number] = [[], Infinity];
    for (const person of plan.team) {
      if (price[person] > lowest || !plan.canGive(task, person) || plan.fits[task][person]?.isVoucher)
        continue;
      if (price[person] < lowest) [cheapest, lowest] = [[], price[person]];
      cheapest.push(person);
    }
    return plan.best(task, cheapest.length > 0 ? cheapest : plan.team);
  }

  /** Saving money is no reason to ask a voucher. */
  private suits(task: number, person: number): boolean {
    const fit = this.plan.fits[task][person];
    return fit !== null && !(this.isThrifty && fit.isVoucher);
  }

  private taskToPass(giver: number, taker: number): number | undefined {
    const [tasks, passed] = [this.given[giver], this.passed[giver]];
    for (; passed[taker] < tasks.length; passed[taker]++) {
      const task = tasks[passed[taker]];
      if (this.plan.holder[task] === giver && this.suits(task, taker)) return task;
    }
    return undefined;
  }

  /** Moves that seat the task with someone full and end at the lowest price below `limit`; none if there are none. */
  private chain(task: number, limit: number): Move[] {
    const { plan, price, floor } = this;
    if (limit === 0) return [];
    const queue = plan.team.filter(
      (one) => floor[one] < limit && plan.room(one) <= 0 && this.suits(task, one),
    );
    if (queue.length === 0) return [];
    const arriving: (number | undefined)[] = plan.people.map(() => undefined);
    for (const person of queue) arriving[person] = task;
    const unbeatable = Math.min(...queue.map((person) => floor[person]));
    let [end, lowest] = [NOBODY, limit];
    for (let next = 0; next < queue.length && lowest > unbeatable; next++) {
      for (const taker of plan.team) {
        const isFull = plan.room(taker) <= 0;
        if (arriving[taker] !== undefined || (isFull ? floor[taker] : price[taker]) >= lowest) continue;
        arriving[taker] = this.taskToPass(queue[next], taker);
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

/** Covers as many tasks as the team can hold: each with its best person or, if thrifty, at the least cost. */
export function cover(plan: Plan, isThrifty: boolean): void {
  const matching = new Matching(plan, isThrifty);
  for (let task = 0; task < plan.work.length; task++) {
    if (plan.holder[task] === NOBODY && plan.hasTimeFor(task)) matching.place(task);
  }
}
