import fc from 'fast-check';
import { expect, it } from 'vitest';
import { expertise } from '../scores';
import { allocate } from './allocate';
import { anyInput, anyPeople, anyWork, everyAssignment, mayTake } from './testing/cases';

const check = (property) => fc.assert(property, { seed: 1, numRuns: 1000 });
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const never = fc.constant(undefined);
const newWork = { returnTo: never };
const equalWork = { ...newWork, minutes: fc.constant(1), rows: fc.tuple(fc.nat(4)) };

function outcomeOf(input) {
  const { work, people, budget, engaged = [] } = input;
  const placements = allocate(input);
  const holders = placements.map(({ person }) => people.find(({ id }) => id === person));
  const seated = new Set([...engaged, ...holders.flatMap((who) => who?.id ?? [])]);
  const money = (budget.money ?? Infinity) - costOf(work, holders);
  const minutes = (budget.minutes ?? Infinity) - sum(work.map((task, i) => (holders[i] ? task.minutes : 0)));
  const room = (who) => who.capacity - who.load - holders.filter((other) => other === who).length;
  return { placements, holders, seated, money, minutes, room };
}

const costOf = (work, holders) =>
  sum(work.map((task, i) => (task.minutes * (holders[i]?.hourlyCost ?? 0)) / 60));
const cellsOf = (work, holders) => sum(work.map((task, i) => (holders[i] ? task.rows.length : 0)));
/** Sorts by the most urgent task that one covers and another does not. */
const coverageOf = (holders) => holders.map((who) => (who ? 1 : 0)).join('');
const bestCoverage = (assignments) => assignments.map(coverageOf).sort().at(-1);

it('keeps every hard limit', () => {
  check(
    fc.property(anyInput, (input) => {
      const { placements, holders, seated, money, minutes, room } = outcomeOf(input);
      expect(placements).toHaveLength(input.work.length);
      holders.forEach((who, i) => {
        if (!who) return;
        expect(mayTake(who, input.work[i])).toBe(true);
        expect(room(who)).toBeGreaterThanOrEqual(0);
      });
      expect(Math.min(money, minutes)).toBeGreaterThanOrEqual(0);
      expect(seated.size).toBeLessThanOrEqual(Math.max(input.budget.people ?? 9, input.engaged?.length ?? 0));
    }),
  );
});

it('leaves a task only for the limit that it names', () => {
  check(
    fc.property(anyInput, (input) => {
      const { placements, seated, money, minutes, room } = outcomeOf(input);
      input.work.forEach((task, i) => {
        if (placements[i].person !== null) return;
        const limits = Object.entries({
          nobody: () => true,
          hidden: (who) => !who.hiddenColumns.includes(task.column),
          unknown: (who) => mayTake(who, { ...task, authors: [], declined: [] }),
          ownWork: (who) => !task.authors?.includes(who.id),
          declined: (who) => !task.declined?.includes(who.id),
          capacity: (who) => room(who) > 0,
          people: (who) => seated.has(who.id) || seated.size < (input.budget.people ?? Infinity),
          money: (who) => costOf([task], [who]) <= money,
          minutes: () => task.minutes <= minutes,
        });
        const stopsAll = (_, at) =>
          !input.people.some((who) => limits.slice(0, at + 1).every(([, ok]) => ok(who)));
        expect(placements[i].obstacle).toBe(limits.find(stopsAll)?.[0]);
      });
    }),
  );
});

it('passes over nobody with room for a voucher or for less expertise', () => {
  check(
    fc.property(anyWork(newWork), anyPeople, (work, people) => {
      const { holders, room } = outcomeOf({ work, people, budget: {} });
      work.forEach((task, i) => {
        if (!holders[i]) return;
        const merit = (who) => {
          const isDeclared = who.knowledge.length > 0 && mayTake({ ...who, isNamed: false }, task);
          const tally = who.record.get(task.column) ?? { correct: 0, judged: 0 };
          return expertise(tally, isDeclared) - (task.involved?.includes(who.id) ? 1 : 0);
        };
        const free = people.filter((who) => room(who) > 0 && mayTake(who, task));
        expect(merit(holders[i])).toBeGreaterThanOrEqual(Math.max(...free.map(merit)));
      });
    }),
  );
});

it('covers as many tasks as capacities allow, and the most urgent ones', () => {
  check(
    fc.property(anyWork(newWork), anyPeople, (work, people) => {
      const { holders } = outcomeOf({ work, people, budget: {} });
      const all = [...everyAssignment(work, people)];
      expect(coverageOf(holders)).toBe(bestCoverage(all));
      expect(holders.filter(Boolean).length).toBe(Math.max(...all.map((one) => one.filter(Boolean).length)));
    }),
  );
});

it('covers the most urgent equal tasks that money and capacities allow', () => {
  check(
    fc.property(anyWork({ ...equalWork, involved: never }), anyPeople, fc.nat(10), (work, people, money) => {
      const { holders } = outcomeOf({ work, people, budget: { money } });
      const affordable = [...everyAssignment(work, people)].filter((one) => costOf(work, one) <= money);
      expect(coverageOf(holders)).toBe(bestCoverage(affordable));
    }),
  );
});

function expectShareOfBest(work, people, seats, bound) {
  const { holders } = outcomeOf({ work, people, budget: { people: seats } });
  const allowed = [...everyAssignment(work, people)].filter(
    (one) => new Set(one.filter(Boolean)).size <= seats,
  );
  const best = Math.max(...allowed.map((one) => cellsOf(work, one)));
  expect(cellsOf(work, holders)).toBeGreaterThanOrEqual(bound * best);
}

it('covers at least 1 − (1 − 1/k)^k of the cells that the best k people could', () => {
  check(
    fc.property(anyWork(newWork), anyPeople, fc.integer({ min: 1, max: 3 }), (work, people, seats) => {
      const unlimited = people.map((who) => ({ ...who, capacity: Infinity }));
      expectShareOfBest(work, unlimited, seats, 1 - (1 - 1 / seats) ** seats);
    }),
  );
});

it('covers at least half the single cells that the best k people could, when capacities bind too', () => {
  check(
    fc.property(anyWork(equalWork), anyPeople, fc.integer({ min: 1, max: 3 }), (work, people, seats) => {
      expectShareOfBest(work, people, seats, 1 / 2);
    }),
  );
});
