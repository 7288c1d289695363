import { NO_VERDICTS } from '../scores';
import { coverWithTheBest, coverWithTheCheapest } from './cover';
import { groundsOf, obstacleTo } from './explain';
import { Fits } from './fit';
import { gatherRuns, promote } from './improve';
import { hasDeclared, isOpenToAll } from './knowledge';
import { NOBODY, Plan } from './plan';
import { chooseTeam } from './team';
import type { AllocationInput, Placement } from './types';

/** A plan in which work that was sent back has gone home, ahead of new work. */
function openPlan(input: AllocationInput, fits: Fits): Plan {
  const plan = new Plan(input, fits);
  plan.work.forEach(({ returnTo }, task) => {
    if (returnTo === undefined) return;
    const person = plan.people.findIndex(({ id }) => id === returnTo);
    if (person === NOBODY || !plan.canGive(task, person) || !plan.isWaiting(task)) return;
    if (!plan.isSeated(person) && plan.freeSeats() <= 0) return;
    plan.give(task, person);
    plan.isPinned[task] = 1;
  });
  return plan;
}

/** Offers what is left to anyone, since a seat that went to someone who then got no work is still free. */
function placeLeftovers(plan: Plan): void {
  plan.setTeam(plan.admissible());
  for (let task = 0; task < plan.work.length; task++) {
    const person = plan.isWaiting(task) ? plan.best(task) : NOBODY;
    if (person === NOBODY) continue;
    plan.give(task, person);
    plan.setTeam(plan.admissible());
  }
}

/**
 * One placement for each task, in order: hard limits, then coverage, expertise, cost and load.
 * Tasks come most urgent first, so a limit that is reached leaves the last ones.
 */
export function allocate(input: AllocationInput): Placement[] {
  const { work, people, budget } = input;
  const fits = new Fits(work, people);
  let plan = openPlan(input, fits);
  const team = chooseTeam(plan);
  plan.setTeam(team.members);
  if (!coverWithTheBest(plan)) {
    plan = openPlan(input, fits);
    plan.setTeam(team.members);
    coverWithTheCheapest(plan);
  }
  promote(plan);
  placeLeftovers(plan);
  const grounds = groundsOf(plan, team, budget.money);
  gatherRuns(plan);

  return work.map(({ column }, task) => {
    const person = plan.holder[task];
    if (person === NOBODY) return { person: null, obstacle: obstacleTo(plan, task) };
    return {
      person: people[person].id,
      cost: plan.cost(task, person),
      ground: grounds[task],
      // Someone limited to what they declared can hold nothing else.
      isDeclared: !isOpenToAll(people[person]) || hasDeclared(people[person], work[task]),
      tally: people[person].record.get(column) ?? NO_VERDICTS,
    };
  });
}
