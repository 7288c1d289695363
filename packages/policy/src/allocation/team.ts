import { Draft } from './draft';
import { type Plan, SLACK } from './plan';
import type { Ground } from './types';

export interface Team {
  readonly members: readonly number[];
  /** By member and outsider: the step at which the outsider lost the seat. */
  readonly contests: ReadonlyMap<number, ReadonlyMap<number, Ground>>;
}

type Score = (person: number) => number;
type Step = readonly [Ground, (people: readonly number[]) => number[]];

const eager = (score: Score) => (people: readonly number[]) => people.map(score);

/** For scores that only fall as the team grows: whoever trailed even before need not be scored again. */
function lazy(score: Score) {
  const known = new Map<number, number>();
  const last = (person: number) => known.get(person) ?? Number.MAX_VALUE;
  return (people: readonly number[]) => {
    let top = 1;
    for (const person of [...people].sort((a, b) => last(b) - last(a))) {
      if (last(person) < top) break;
      known.set(person, score(person));
      top = Math.max(top, last(person));
    }
    return people.map(last);
  };
}

function contest(waiting: readonly number[], steps: readonly Step[]) {
  const lostAt = new Map<number, Ground>();
  let leaders = waiting;
  for (const [ground, score] of steps) {
    if (leaders.length === 1) break;
    for (const person of leaders) lostAt.set(person, ground);
    const scores = score(leaders);
    const top = Math.max(...scores);
    leaders = leaders.filter((_, i) => scores[i] >= top - SLACK);
  }
  return { winner: leaders[0], lostAt };
}

/** Greedy weighted set cover: each free seat goes to whoever adds most cells, then expertise, at least cost. */
export function chooseTeam(plan: Plan): Team {
  const everyone = [...plan.people.keys()];
  const members = everyone.filter((person) => plan.isSeated(person));
  const contests = new Map<number, Map<number, Ground>>();
  const seats = plan.freeSeats();
  if (seats >= everyone.length - members.length) return { members: everyone, contests };
  if (seats <= 0) return { members, contests };

  const draft = new Draft(plan);
  for (const person of members) draft.add(person);
  const steps: Step[] = [
    ['coverage', lazy((person) => draft.share(person, draft.money).cells)],
    // Once the draft's money is spent, one more person may still stretch the real budget.
    ['coverage', lazy((person) => draft.share(person, plan.money).cells)],
    ['expertise', eager((person) => draft.addedExpertise(person))],
    ['otherColumns', eager((person) => draft.offers[person].otherColumns)],
    ['cost', eager((person) => -plan.people[person].hourlyCost)],
    ['load', eager((person) => -plan.load[person])],
  ];
  let waiting = everyone.filter(
    (one) => !plan.isSeated(one) && plan.room[one] > 0 && draft.offers[one].tasks.length > 0,
  );
  for (let seat = 0; seat < seats && waiting.length > 0; seat++) {
    const { winner, lostAt } = contest(waiting, steps);
    draft.add(winner);
    members.push(winner);
    contests.set(winner, lostAt);
    waiting = waiting.filter((person) => person !== winner);
  }
  return { members: members.sort((a, b) => a - b), contests };
}
