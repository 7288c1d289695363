import { INDEPENDENT, type Merit, UNFIT } from './fit';
import { barTo } from './knowledge';
import { type Plan, SLACK } from './plan';
import type { Team } from './team';
import type { Ground, Obstacle } from './types';

/** What stops a task that nobody holds. */
export function obstacleTo(plan: Plan, task: number): Obstacle {
  let obstacle: Obstacle | undefined;
  const { takers, starts } = plan.fits;
  for (let i = starts[task]; i < starts[task + 1]; i++) {
    const person = takers[i];
    if (plan.room[person] <= 0) obstacle ??= 'capacity';
    else if (!plan.isInTeam[person]) obstacle = obstacle === 'money' ? obstacle : 'people';
    else if (!plan.affords(plan.cost(task, person))) obstacle = 'money';
    else return 'minutes';
  }
  return obstacle ?? barTo(plan.work[task], plan.people);
}

const STEPS: readonly Ground[] = ['onlyOne', 'coverage', 'expertise', 'otherColumns', 'cost', 'load'];
const [HARD_LIMIT, COVERAGE, EXPERTISE, OTHER_COLUMNS, COST, LOAD] = STEPS.keys();

function stepBetween(chosen: Merit, worse: Merit): number {
  if (worse.expertise !== chosen.expertise) return EXPERTISE;
  return worse.otherColumns === chosen.otherColumns ? COST : OTHER_COLUMNS;
}

/**
 * Reads the ground of each placed task off the finished plan, so that it stays true however often the task
 * moved. If someone better was passed over, it says why; otherwise it is the step at which the last rival fell.
 */
export function groundsOf(plan: Plan, { members, contests }: Team, money = Infinity): Ground[] {
  const { people, fits, ranks, holder, room } = plan;
  const isInTeam = people.map((_, person) => members.includes(person) || plan.isSeated(person));
  const tasks = plan.movableTasks();
  const held = people.map((): number[] => []);
  for (const task of tasks) held[holder[task]].push(task);
  const lastTask = held.map((own) => own.at(-1) ?? -1);
  const couldRelieve = held.map((own) => ranks.map((other) => own.some((task) => other[task] !== UNFIT)));
  const seatSteps = people.map((_, member) =>
    people.map((_, outsider) => STEPS.indexOf(contests.get(member)?.get(outsider) ?? 'onlyOne')),
  );

  const groundOf = (task: number, person: number): Ground => {
    const chosen = ranks[person][task];
    let latest = HARD_LIMIT;
    let latestOfBetter = HARD_LIMIT;
    let runnerUp = UNFIT;
    for (let i = fits.starts[task]; i < fits.starts[task + 1]; i++) {
      const other = fits.takers[i];
      const rank = ranks[other][task];
      if (rank < chosen && (latestOfBetter !== HARD_LIMIT || (runnerUp !== UNFIT && contests.size === 0)))
        break;
      if (rank <= (chosen & INDEPENDENT) || other === person || plan.cost(task, other) > money + SLACK)
        continue;
      let step = COVERAGE;
      if (!isInTeam[other]) step = seatSteps[person][other];
      else if (rank === chosen && (room[other] > 0 || couldRelieve[other][person])) step = LOAD;
      // Someone whom more urgent work had filled was never in the running.
      else if (room[other] <= 0 && lastTask[other] < task) continue;
      else if (rank < chosen) runnerUp = Math.max(runnerUp, rank);
      latest = Math.max(latest, step);
      if (rank > chosen) latestOfBetter = Math.max(latestOfBetter, step);
    }
    if (latestOfBetter !== HARD_LIMIT) return STEPS[latestOfBetter];
    if (runnerUp === UNFIT) return STEPS[latest];
    return STEPS[Math.max(latest, stepBetween(fits.merit(task, chosen), fits.merit(task, runnerUp)))];
  };

  const grounds = new Array<Ground>(holder.length).fill('sentBack');
  for (const task of tasks) grounds[task] = groundOf(task, holder[task]);
  return grounds;
}
