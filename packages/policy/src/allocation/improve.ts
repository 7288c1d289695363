import { INDEPENDENT } from './fit';
import { Holdings } from './holdings';
import { NOBODY, type Plan } from './plan';

/** The holder, and those who would do the task just as well for the same cost. */
function equalsOf({ fits: { takers, starts }, ranks, holder }: Plan, task: number): number[] {
  const rank = ranks[holder[task]][task];
  const equals: number[] = [];
  for (let i = starts[task]; i < starts[task + 1] && ranks[takers[i]][task] >= rank; i++) {
    if (ranks[takers[i]][task] === rank) equals.push(takers[i]);
  }
  return equals;
}

/** Gives each task in turn its best person, who may make room by passing back a task that is later or loses nothing. */
function promoteWithSwaps(plan: Plan): void {
  const { ranks, holder } = plan;
  const { takers, starts } = plan.fits;
  const isTied = new Uint8Array(holder.length);
  let current = 0;

  const holdings = new Holdings(plan, (task, taker) => {
    if (task > current) return ranks[taker][task] > INDEPENDENT;
    return isTied[task] === 1 && ranks[taker][task] === ranks[holder[task]][task];
  });
  for (const task of plan.movableTasks()) {
    current = task;
    const giver = holder[task];
    let best = plan.best(task, ranks[giver][task]);
    const bar = ranks[best === NOBODY ? giver : best][task];
    let exchanged: number | undefined;
    for (let i = starts[task]; ranks[takers[i]][task] > bar; i++) {
      const other = plan.isInTeam[takers[i]] ? holdings.taskToPass(takers[i], giver) : undefined;
      if (other === undefined) continue;
      if (!plan.affords(plan.extraCost(task, takers[i]) + plan.extraCost(other, giver))) continue;
      best = takers[i];
      exchanged = other;
      break;
    }
    if (best !== NOBODY) {
      if (exchanged !== undefined) holdings.give(exchanged, giver);
      holdings.give(task, best);
    }
    isTied[task] = Number(equalsOf(plan, task).length > 1);
  }
}

/** Spends what coverage has left on better people, most urgent tasks first. Every move raises a rank, so it ends. */
export function promote(plan: Plan): void {
  promoteWithSwaps(plan);
  // A move can free room or money that an earlier task lacked.
  const tasks = plan.movableTasks();
  for (let hasMoved = true; hasMoved; ) {
    hasMoved = false;
    for (const task of tasks) {
      const better = plan.best(task, plan.ranks[plan.holder[task]][task]);
      if (better === NOBODY) continue;
      plan.give(task, better);
      hasMoved = true;
    }
  }
}

/** Deals again the tasks that equals share, in runs of rows. No load, bill or rank changes. */
export function gatherRuns(plan: Plan): void {
  const shared = new Map<string, number[]>();
  for (const task of plan.movableTasks()) {
    const equals = equalsOf(plan, task).filter((person) => plan.isSeated(person));
    if (equals.length < 2) continue;
    const key = equals.join();
    if (!shared.get(key)?.push(task)) shared.set(key, [task]);
  }
  for (const tasks of shared.values()) {
    const holders = tasks.map((task) => plan.holder[task]).sort((a, b) => a - b);
    tasks.sort((a, b) => plan.work[a].rows[0] - plan.work[b].rows[0]);
    for (const [i, task] of tasks.entries()) plan.give(task, holders[i]);
  }
}
