import { allocate, type Candidate, type Tally } from '@emend/policy';
import { seededRandom } from '@emend/table';
import { mean, print, printAgainst, seedsUpTo, share } from './figure';

const PEOPLE = 12;
const COLUMNS = 6;
const REPAIRS = 3000;
const CAPACITY = 500;
const JUDGED_SHARE = 0.2;
const VERDICT_ACCURACY = 0.95;
const SEEDS = 20;
const TARGET = 0.085;

type Router = (people: readonly Candidate[], column: number, repair: number) => number;

/** Each person is an expert in two neighbouring columns, which makes four experts a column. */
const skillOf = (person: number, column: number) =>
  column === person % COLUMNS || column === (person + 1) % COLUMNS ? 0.95 : 0.6;

const roundRobin: Router = (_people, _column, repair) => repair % PEOPLE;

const oracle: Router = (people, column) =>
  people.findIndex(({ load }, person) => load < CAPACITY && skillOf(person, column) > 0.9);

const emend: Router = (people, column, repair) => {
  const [{ person }] = allocate({ work: [{ column, rows: [repair], minutes: 1 }], people, budget: {} });
  return people.findIndex(({ id }) => id === person);
};

function wrongShare(route: Router, seed: number): number {
  const random = seededRandom(seed, 'routing');
  const people = Array.from({ length: PEOPLE }, (_, person) => ({
    id: String(person),
    hourlyCost: 0,
    capacity: CAPACITY,
    load: 0,
    hiddenColumns: [],
    knowledge: [],
    isNamed: false,
    record: new Map<number, Tally>(),
  }));
  let wrong = 0;
  for (let repair = 0; repair < REPAIRS; repair++) {
    const column = Math.floor(random() * COLUMNS);
    const person = route(people, column, repair);
    const isRight = random() < skillOf(person, column);
    const isJudged = random() < JUDGED_SHARE;
    const seemsRight = isRight === random() < VERDICT_ACCURACY;
    people[person].load++;
    if (!isRight) wrong++;
    if (!isJudged) continue;
    const { record } = people[person];
    const { correct, judged } = record.get(column) ?? { correct: 0, judged: 0 };
    record.set(column, { correct: correct + Number(seemsRight), judged: judged + 1 });
  }
  return wrong / REPAIRS;
}

export function routing(): void {
  const measure = (route: Router) => mean(seedsUpTo(SEEDS).map((seed) => wrongShare(route, seed)));
  console.log(`Routing: share of wrong repairs, mean of ${SEEDS} seeds`);
  print('round robin', share(measure(roundRobin)));
  const ours = measure(emend);
  printAgainst('allocate', share(ours), `at most ${share(TARGET)}`, ours <= TARGET);
  print('an oracle who knows the experts', share(measure(oracle)));
}
