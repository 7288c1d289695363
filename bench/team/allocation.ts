import { allocate, type Budget, type Candidate, type Knowledge, type Placement } from '@emend/policy';
import { type Random, sampleIndexes, seededRandom } from '@emend/table';
import { printTime } from './figure';

const PEOPLE = 50;
const CELLS = 100_000;
const COLUMNS = 10;
const REGIONS = 8;

type Knows = (person: number, random: Random) => Knowledge[];

const rowsWhere = (test: (row: number) => boolean) =>
  Uint8Array.from({ length: CELLS }, (_, row) => Number(test(row)));

/** A tenth declare nothing, a fifth whole columns, and the rest some columns in two regions. */
const byRegion: Knows = (person, random) => {
  if (person % 10 === 0) return [];
  if (person % 10 < 3) return [{ columns: sampleIndexes(COLUMNS, 3, random) }];
  return sampleIndexes(REGIONS, 2, random).map((region) => ({
    columns: sampleIndexes(COLUMNS, 5, random),
    rows: rowsWhere((row) => row % REGIONS === region),
  }));
};

/** Nearly every row has its own set of people who know it. */
const scattered: Knows = (_person, random) => {
  const known = 0.1 + 0.6 * random();
  return [{ columns: [...Array(COLUMNS).keys()], rows: rowsWhere(() => random() < known) }];
};

/** Capacities add up to about the number of cells, so that work has to be passed on to make room. */
function teamOf(knows: Knows): Candidate[] {
  const random = seededRandom(1, 'team');
  const upTo = (count: number) => Math.floor(random() * count);
  return Array.from({ length: PEOPLE }, (_, person) => ({
    id: String(person),
    hourlyCost: 20 + upTo(60),
    capacity: 1000 + upTo(2200),
    load: upTo(100),
    hiddenColumns: person % 7 === 0 ? [upTo(COLUMNS)] : [],
    knowledge: knows(person, random),
    isNamed: false,
    record: new Map(
      sampleIndexes(COLUMNS, 4, random).map((one) => [one, { correct: 10 + upTo(11), judged: 20 }]),
    ),
  }));
}

const BUDGETS: [string, Budget][] = [
  ['no budget', {}],
  ['tight money', { money: 38_000 }],
  ['35 people, money and minutes', { people: 35, money: 30_000, minutes: 45_000 }],
];

const covered = (placements: Placement[]) =>
  `${placements.filter(({ person }) => person !== null).length.toLocaleString('en')} covered`;

export function allocation(): void {
  console.log(`Allocating ${CELLS.toLocaleString('en')} cells among ${PEOPLE} people; the aim is under 1 s`);
  const random = seededRandom(1, 'work');
  const work = sampleIndexes(CELLS, CELLS, random).map((row) => ({
    column: Math.floor(random() * COLUMNS),
    rows: [row],
    minutes: random() < 0.5 ? 0.25 : 0.75,
    authors: [String(Math.floor(random() * PEOPLE))],
  }));
  for (const [kind, knows] of Object.entries({ 'by region': byRegion, scattered })) {
    const people = teamOf(knows);
    for (const [name, budget] of BUDGETS) {
      printTime(`knowledge ${kind}, ${name}`, () => allocate({ work, people, budget }), covered);
    }
  }
}
