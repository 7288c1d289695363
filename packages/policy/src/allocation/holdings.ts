import type { Plan } from './plan';

/** Finds a task that one person could pass to another, in amortised constant time. */
export class Holdings {
  private readonly plan: Plan;
  private readonly mayPass: (task: number, taker: number) => boolean;
  /** Every task that each person has been given, including those since passed on. */
  private readonly given: number[][];
  /** By giver and taker: how many of `given` are known not to pass between them. */
  private readonly skipped: Int32Array[];

  /** A task that `mayPass` has refused is not offered again until it changes hands. */
  constructor(plan: Plan, mayPass: (task: number, taker: number) => boolean) {
    this.plan = plan;
    this.mayPass = mayPass;
    this.given = plan.people.map(() => []);
    this.skipped = plan.people.map(() => new Int32Array(plan.people.length));
    for (const task of plan.movableTasks()) this.given[plan.holder[task]].push(task);
  }

  give(task: number, person: number): void {
    this.plan.give(task, person);
    this.given[person].push(task);
  }

  taskToPass(giver: number, taker: number): number | undefined {
    const tasks = this.given[giver];
    const skipped = this.skipped[giver];
    for (; skipped[taker] < tasks.length; skipped[taker]++) {
      const task = tasks[skipped[taker]];
      if (this.mayPass(task, taker) && this.plan.holder[task] === giver) return task;
    }
    return undefined;
  }
}
