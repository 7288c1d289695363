import { NOBODY, type Plan, SLACK } from './plan';

/** Those who tie for the highest score. */
function leaders(among: number[], score: (person: number) => number): number[] {
  if (among.length < 2) return among;
  const scores = among.map(score);
  const top = Math.max(...scores);
  return among.filter((_, i) => scores[i] >= top - SLACK);
}

/** What one person could take: large tasks first, then those that few others can. */
interface Offer {
  readonly tasks: number[];
  readonly expertise: number[];
}

function offersOf(plan: Plan): Offer[] {
  const { work, fits } = plan;
  const takers = fits.map((row) => row.reduce((count, fit) => (fit ? count + 1 : count), 0));
  const order = [...work.keys()]
    .filter((task) => plan.holder[task] === NOBODY)
    .sort((a, b) => work[b].rows.length - work[a].rows.length || takers[a] - takers[b]);
  const offers = plan.people.map((): Offer => ({ tasks: [], expertise: [] }));
  for (const task of order) {
    fits[task].forEach((fit, person) => {
      if (!fit) return;
      offers[person].tasks.push(task);
      offers[person].expertise.push(fit.isVoucher ? SLACK * 2 : fit.expertise);
    });
  }
  return offers;
}

/** A rough allocation, which serves only to tell what one more person would add. */
class Draft {
  private readonly plan: Plan;
  private readonly offers: Offer[];
  private readonly isCovered: Uint8Array;
  private readonly bestExpertise: Float64Array;
  private readonly cells: Int32Array;
  private readonly taskMinutes: Float64Array;
  money: number;
  private minutes: number;

  constructor(plan: Plan) {
    this.plan = plan;
    this.offers = offersOf(plan);
    this.isCovered = new Uint8Array(plan.work.length);
    this.bestExpertise = new Float64Array(plan.work.length);
    this.cells = Int32Array.from(plan.work.map(({ rows }) => rows.length));
    this.taskMinutes = Float64Array.from(plan.work.map(({ minutes }) => minutes));
    this.money = plan.money;
    this.minutes = plan.minutes;
  }

  isOfUse(person: number): boolean {
    return this.offers[person].tasks.length > 0 && this.plan.room(person) > 0;
  }

  /** The uncovered work that the person could take with this much money. */
  share(person: number, money: number, take?: (task: number) => void) {
    const rate = this.plan.people[person].hourlyCost / 60;
    const limit = Math.min(this.minutes, rate > 0 ? money / rate : Infinity) + SLACK;
    let [room, cells, minutes] = [this.plan.room(person), 0, 0];
    for (const task of this.offers[person].tasks) {
      if (this.isCovered[task] || minutes + this.taskMinutes[task] > limit) continue;
      if (room-- <= 0) break;
      cells += this.cells[task];
      minutes += this.taskMinutes[task];
      take?.(task);
    }
    return { cells, minutes, cost: minutes * rate };
  }

  addedExpertise(person: number): number {
    const { tasks, expertise } = this.offers[person];
    let [room, added] = [this.plan.room(person), 0];
    for (let i = 0; i < tasks.length && room > 0; i++) {
      const gain = expertise[i] - this.bestExpertise[tasks[i]];
      if (gain <= 0) continue;
      added += gain * this.cells[tasks[i]];
      room--;
    }
    return added;
  }

  add(person: number): void {
    const { minutes, cost } = this.share(person, this.money, (task) => {
      this.isCovered[task] = 1;
    });
    this.money -= cost;
    this.minutes -= minutes;
    const { tasks, expertise } = this.offers[person];
    tasks.forEach((task, i) => {
      this.bestExpertise[task] = Math.max(this.bestExpertise[task], expertise[i]);
    });
  }
}

/** Greedy weighted set cover: each free seat goes to whoever adds most cells, then expertise, at least cost. */
export function chooseTeam(plan: Plan): number[] {
  const everyone = [...plan.people.keys()];
  const team = everyone.filter((person) => plan.isSeated(person));
  const seats = plan.freeSeats();
  if (seats >= everyone.length - team.length) return everyone;
  if (seats <= 0) return team;

  const draft = new Draft(plan);
  for (const person of team) draft.add(person);
  const steps = [
    (person: number) => draft.share(person, draft.money).cells,
    // Once the draft's money is spent, a cheaper person may still stretch the real budget.
    (person: number) => draft.share(person, plan.money).cells,
    (person: number) => draft.addedExpertise(person),
    (person: number) => -plan.people[person].hourlyCost,
    (person: number) => -plan.load(person),
  ];
  let waiting = everyone.filter((person) => !plan.isSeated(person) && draft.isOfUse(person));
  for (let seat = 0; seat < seats && waiting.length > 0; seat++) {
    const [chosen] = steps.reduce(leaders, waiting);
    draft.add(chosen);
    team.push(chosen);
    waiting = waiting.filter((person) => person !== chosen);
  }
  return team.sort((a, b) => a - b);
}
