import fc from 'fast-check';
import { mayBeAsked } from '../knowledge';
import type { Candidate, Work } from '../types';

export const person = (id: string, traits: Partial<Candidate> = {}): Candidate => ({
  id,
  hourlyCost: 60,
  capacity: Infinity,
  load: 0,
  hiddenColumns: [],
  knowledge: [],
  isNamed: false,
  record: new Map(),
  ...traits,
});

export const knows = (...rows: number[]) => ({
  knowledge: [
    { columns: [0], rows: Uint8Array.from({ length: 20 }, (_, row) => Number(rows.includes(row))) },
  ],
});

/** A record of ten verdicts in each column, with this many correct. */
export const scored = (...correct: number[]) => ({
  record: new Map(correct.map((count, column) => [column, { correct: count, judged: 10 }])),
});

export const cell = (row: number, traits: Partial<Work> = {}): Work => ({
  column: 0,
  rows: [row],
  minutes: 1,
  ...traits,
});

export const cells = (count: number) => Array.from({ length: count }, (_, row) => cell(row));

export const mayTake = (who: Candidate, task: Work) =>
  task.rows.every((row) => mayBeAsked(who, task.column, row)) &&
  !task.authors?.includes(who.id) &&
  !task.declined?.includes(who.id);

const IDS = ['a', 'b', 'c', 'd'];
const ROWS = 5;
const upTo = (max: number) => fc.integer({ min: 0, max });
const perhaps = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 2 });
const someIds = perhaps(fc.subarray(IDS, { maxLength: 2 }));

const knowledge = fc.record({
  columns: fc.subarray([0, 1], { minLength: 1 }),
  rows: perhaps(fc.uint8Array({ min: 0, max: 1, minLength: ROWS, maxLength: ROWS })),
});

export const anyPeople = fc
  .array(
    fc.record({
      hourlyCost: fc.constantFrom(0, 60, 60, 120, 180),
      capacity: fc.constantFrom(1, 2, 2, 3, Infinity),
      load: fc.constantFrom(0, 0, 1, 2),
      hiddenColumns: fc.constantFrom([], [], [], [0], [1]),
      knowledge: fc.array(knowledge, { maxLength: 2 }),
      isNamed: fc.constantFrom(false, false, false, true),
      record: fc.array(fc.constantFrom(3, 9), { maxLength: 2 }).map((counts) => scored(...counts).record),
    }),
    { maxLength: IDS.length, size: 'max' },
  )
  .map((all) => all.map((traits, i) => person(IDS[i], traits)));

const taskFields = {
  column: upTo(1),
  rows: fc.uniqueArray(upTo(ROWS - 1), { minLength: 1, maxLength: 3 }),
  minutes: fc.constantFrom(0, 1, 1, 2, 3),
  authors: someIds,
  declined: someIds,
  involved: someIds,
  returnTo: perhaps(fc.constantFrom(...IDS, 'gone')),
};

export const anyWork = (fields = {}) =>
  fc.array(fc.record({ ...taskFields, ...fields }), { maxLength: 6, size: 'max' });

export const anyInput = fc.record({
  work: anyWork(),
  people: anyPeople,
  budget: fc.record({ people: perhaps(upTo(3)), money: perhaps(upTo(10)), minutes: perhaps(upTo(8)) }),
  engaged: someIds,
});

/** Every assignment that sight, knowledge, independence and capacity allow; null leaves a task uncovered. */
export function* everyAssignment(work: Work[], people: Candidate[]): Generator<(Candidate | null)[]> {
  if (work.length === 0) return yield [];
  for (const rest of everyAssignment(work.slice(1), people)) {
    yield [null, ...rest];
    for (const who of people) {
      const held = rest.filter((other) => other === who).length;
      if (mayTake(who, work[0]) && who.load + held < who.capacity) yield [who, ...rest];
    }
  }
}
