import { cover } from './cover';
import { explain } from './explain';
import { assess } from './fit';
import { gatherRuns, promote } from './improve';
import { NOBODY, Plan } from './plan';
import { chooseTeam } from './team';
import type { AllocationInput, Placement } from './types';

function returnToAuthors(plan: Plan): void {
  plan.work.forEach(({ returnTo }, task) => {
    if (returnTo === undefined) return;
    const person = plan.people.findIndex(({ id }) => id === returnTo);
    if (person === NOBODY || !plan.canGive(task, person) || !plan.hasTimeFor(task)) return;
    if (!plan.isSeated(person) && plan.freeSeats() <= 0) return;
    plan.give(task, person);
    plan.isPinned[task] = 1;
  });
}

/** Offers what is left to anyone, since a seat that went to someone who then got no work is still free. */
function placeLeftovers(plan: Plan): boolean {
  const everyone = [...plan.people.keys()];
  const admissible = () => (plan.freeSeats() > 0 ? everyone : everyone.filter((one) => plan.isSeated(one)));
  let [team, hasPlaced] = [admissible(), false];
  for (let task = 0; task < plan.work.length; task++) {
    if (plan.holder[task] !== NOBODY || !plan.hasTimeFor(task)) continue;
    const person = plan.best(task, team);
    if (person === NOBODY) continue;
    plan.give(task, person);
    [team, hasPlaced] = [admissible(), true];
  }
  plan.setTeam(team);
  return hasPlaced;
}

/** Whether the money could run out, were every task to go to the dearest person who fits it. */
function couldOverspend(plan: Plan): boolean {
  const dearest = Math.max(0, ...plan.people.map(({ hourlyCost }) => hourlyCost));
  return !plan.affords((plan.work.reduce((sum, { minutes }) => sum + minutes, 0) * dearest) / 60);
}

/**
 * One placement for each task, in order: hard limits, then coverage, expertise, cost and load.
 * Tasks come most urgent first, so a limit that is reached leaves the last ones.
 */
export function allocate(input: AllocationInput): Placement[] {
  const { fits, bars } = assess(input.work, input.people);
  const plan = new Plan(input, fits);
  returnToAuthors(plan);
  plan.setTeam(chooseTeam(plan));
  cover(plan, couldOverspend(plan));
  promote(plan);
  gatherRuns(plan);
  placeLeftovers(plan);
  return explain(plan, bars);
}
