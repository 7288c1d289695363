import { NOBODY, type Plan } from './plan';

const movableTasks = (plan: Plan) =>
  [...plan.work.keys()].filter((task) => plan.holder[task] !== NOBODY && !plan.isPinned[task]);

/** Spends spare room and money on better people, most urgent tasks first, until no task can move up. */
export function promote(plan: Plan): void {
  const tasks = movableTasks(plan);
  for (let hasMoved = true; hasMoved; ) {
    hasMoved = false;
    for (const task of tasks) {
      const best = plan.best(task, plan.team);
      if (best === NOBODY || plan.rank(task, best) <= plan.rank(task, plan.holder[task])) continue;
      plan.give(task, best);
      hasMoved = true;
    }
  }
}

/** Deals again the tasks that equals share, in runs of rows. Nobody's load, cost or fit changes. */
export function gatherRuns(plan: Plan): void {
  const shared = new Map<string, number[]>();
  for (const task of movableTasks(plan)) {
    const rank = plan.rank(task, plan.holder[task]);
    const equals = plan.team.filter((person) => plan.rank(task, person) === rank);
    if (equals.length < 2) continue;
    const key = equals.join();
    const tasks = shared.get(key);
    if (tasks) tasks.push(task);
    else shared.set(key, [task]);
  }
  for (const tasks of shared.values()) {
    const holders = Int32Array.from(tasks, (task) => plan.holder[task]).sort();
    tasks.sort((a, b) => plan.work[a].rows[0] - plan.work[b].rows[0]);
    for (const [i, task] of tasks.entries()) plan.give(task, holders[i]);
  }
}
