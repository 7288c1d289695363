import { INDEPENDENT } from './fit';
import { Holdings } from './holdings';
import { NOBODY, type Plan } from './plan';

/** Gives each task in turn its best person, who may make room by passing back a task that is later or loses nothing. */
function promoteEach(plan: Plan, maySwap: boolean): boolean {
  const { ranks, holder, team } = plan;
  let current = 0;
  let hasMoved = false;
  const holdings = new Holdings(plan, (task, taker) => {
    const rank = ranks[taker][task];
    return (task > current && rank > INDEPENDENT) || rank >= ranks[holder[task]][task];
  });
  for (const task of plan.movableTasks()) {
    current = task;
    const giver = holder[task];
    let best = plan.best(task, team, ranks[giver][task]);
    let bar = ranks[best === NOBODY ? giver : best][task];
    let exchanged: number | undefined;
    for (let i = 0; maySwap && i < team.length; i++) {
      const person = team[i];
      if (ranks[person][task] <= bar) continue;
      const other = holdings.taskToPass(person, giver);
      if (other === undefined) continue;
      if (!plan.affords(plan.extraCost(task, person) + plan.extraCost(other, giver))) continue;
      best = person;
      bar = ranks[person][task];
      exchanged = other;
    }
    if (best === NOBODY) continue;
    if (exchanged !== undefined) holdings.give(exchanged, giver);
    holdings.give(task, best);
    hasMoved = true;
  }
  return hasMoved;
}

/** Spends what coverage has left on better people, most urgent tasks first. Every move raises a rank, so it ends. */
export function promote(plan: Plan): void {
  let hasMoved = promoteEach(plan, true);
  while (hasMoved) hasMoved = promoteEach(plan, false);
}

/** Deals again the tasks that equals share, in runs of rows. No load, bill or rank changes. */
export function gatherRuns(plan: Plan): void {
  const shared = new Map<string, number[]>();
  for (const task of plan.movableTasks()) {
    const rank = plan.ranks[plan.holder[task]][task];
    const equals = plan.team.filter((person) => plan.ranks[person][task] === rank);
    if (equals.length < 2 || !plan.isInTeam[plan.holder[task]]) continue;
    const key = equals.join();
    if (!shared.get(key)?.push(task)) shared.set(key, [task]);
  }
  for (const tasks of shared.values()) {
    const holders = tasks.map((task) => plan.holder[task]).sort((a, b) => a - b);
    tasks.sort((a, b) => plan.work[a].rows[0] - plan.work[b].rows[0]);
    for (const [i, task] of tasks.entries()) plan.give(task, holders[i]);
  }
}
