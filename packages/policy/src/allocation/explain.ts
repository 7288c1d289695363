import { NO_VERDICTS } from '../scores';
import type { Fit } from './fit';
import { NOBODY, type Plan } from './plan';
import type { Ground, Obstacle, Placement } from './types';

/** What stops a task that nobody holds, or undefined if nobody fits it at all. */
export function obstacleTo(plan: Plan, task: number): Obstacle | undefined {
  let obstacle: Obstacle | undefined;
  for (let person = 0; person < plan.people.length; person++) {
    if (!plan.fits[task][person]) continue;
    if (plan.room(person) <= 0) obstacle ??= 'capacity';
    else if (!plan.isInTeam[person]) obstacle = obstacle === 'money' ? obstacle : 'people';
    else if (!plan.affords(plan.cost(task, person))) obstacle = 'money';
    else return 'minutes';
  }
  return obstacle;
}

function stepBetween(chosen: Fit, rival: Fit | undefined): Ground {
  if (!rival || rival.isVoucher !== chosen.isVoucher) return 'onlyOne';
  if (rival.expertise !== chosen.expertise) return 'expertise';
  return rival.otherColumns === chosen.otherColumns ? 'cost' : 'otherColumns';
}

/** Reads each ground off the finished plan, so that it stays true however often a task was moved. */
function groundsOf(plan: Plan): (task: number) => Ground {
  const { people, fits, holder } = plan;
  const lastTask = people.map(() => -1);
  const couldRelieve = people.map(() => new Uint8Array(people.length));
  holder.forEach((person, task) => {
    if (person === NOBODY || plan.isPinned[task]) return;
    lastTask[person] = task;
    for (let other = 0; other < people.length; other++)
      if (fits[task][other]) couldRelieve[person][other] = 1;
  });

  return (task) => {
    if (plan.isPinned[task]) return 'sentBack';
    const person = holder[task];
    const chosen = fits[task][person] as Fit;
    let closest: Fit | undefined;
    let [hasEqual, hasBarredEqual] = [false, false];
    for (let other = 0; other < people.length; other++) {
      const rival = fits[task][other];
      if (!rival || other === person) continue;
      const isFull = plan.room(other) <= 0;
      const isInterchangeable = isFull ? couldRelieve[other][person] : plan.isInTeam[other];
      if (rival.rank === chosen.rank && isInterchangeable) hasEqual = true;
      // Someone whom more urgent work had filled was never in the running.
      else if (isFull && lastTask[other] < task) continue;
      else if (rival.rank > chosen.rank) return 'coverage';
      else if (rival.rank === chosen.rank) hasBarredEqual = true;
      else if (!closest || rival.rank > closest.rank) closest = rival;
    }
    if (hasEqual) return 'load';
    return hasBarredEqual ? 'coverage' : stepBetween(chosen, closest);
  };
}

export function explain(plan: Plan, bars: readonly Obstacle[]): Placement[] {
  const groundOf = groundsOf(plan);
  return plan.work.map(({ column }, task) => {
    const person = plan.holder[task];
    if (person === NOBODY) return { person: null, obstacle: obstacleTo(plan, task) ?? bars[task] };
    return {
      person: plan.people[person].id,
      cost: plan.cost(task, person),
      ground: groundOf(task),
      isDeclared: (plan.fits[task][person] as Fit).isDeclared,
      tally: plan.people[person].record.get(column) ?? NO_VERDICTS,
    };
  });
}
