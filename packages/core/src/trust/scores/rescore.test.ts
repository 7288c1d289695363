import { groupBy } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withRepairs } from '../../ledger/with-repairs';
import { Refusal } from '../../platform/refusal';
import { whereInForce } from '../../platform/table/in-force';
import { ANYONE, importForTeam, openTasks, settle, setUpFile, startTestJob } from '../../testing';

import { rebuildScores } from './rebuild-scores';

const { ada } = await setUpFile();
const { db } = ada;
const RUNS = 6;

/** Whether a verdict holds a value to be right, if it says. */
function truthOf(verdict, value) {
  const named = new Map([
    ...verdict.newValues.map((shown) => [shown, false]),
    [verdict.oldValue, !verdict.isOldWrong],
    [verdict.rightValue, true],
  ]);
  return (
    named.get(value) ?? ([...named].some(([shown, isRight]) => shown !== null && isRight) ? false : undefined)
  );
}

/** Who claimed what in a decision, as [person, kind of work, claims]. */
function workOf({ kind, value, changeset: { authorId }, repair, verdict }, factors) {
  if (verdict) return [];
  if (kind === 'flagged') return [[authorId, 'detect', [[value, false]]]];
  const finders = factors.filter(
    ({ id, role }) => role === 'detector' && repair?.factorSet.factorIds.includes(id),
  );
  return [
    [authorId, 'repair', [[value, true]]],
    ...finders.map(({ key }) => [key.replace('person:', ''), 'detect', [[repair.before, false]]]),
  ];
}

/** Every credit, from the ledger's rows alone. */
async function rebuild() {
  const factors = await db.factor.findMany();
  const sets = await db.factorSet.findMany();
  const changesets = await db.changeset.findMany({ where: { ...whereInForce(), kind: { not: 'undo' } } });
  const decisions = await db.decision.findMany({ orderBy: { version: 'asc' }, include: { verdict: true } });
  const stored = decisions.flatMap((own) =>
    changesets
      .filter(({ tableId, version }) => tableId === own.tableId && version === own.version)
      .map((changeset) => ({ ...own, changeset })),
  );
  const live = (await withRepairs(db, stored)).map(({ repair, ...decision }) => ({
    ...decision,
    repair: repair && { ...repair, factorSet: sets.find(({ id }) => id === repair.factorSetId) },
  }));
  const credits = new Map();
  for (const decision of live) {
    const { row, version } = decision;
    for (const [userId, kind, claims] of workOf(decision, factors)) {
      const agreement = ({ verdict }) =>
        claims.flatMap(([value, claim]) =>
          truthOf(verdict, value) === undefined ? [] : truthOf(verdict, value) === claim,
        );
      const judge = live
        .filter((other) => other.verdict && other.row === row && other.version > version)
        .findLast((other) => other.changeset.authorId !== userId && agreement(other).length > 0);
      const said = JSON.stringify([row, userId, kind, claims]);
      if (!judge || credits.has(said)) continue;
      const isRight = !agreement(judge).includes(false);
      credits.set(said, { row, userId, kind, workVersion: version, verdictVersion: judge.version, isRight });
    }
  }
  return [...credits.values()];
}

async function expectScoresToFollowLedger() {
  const expected = await rebuild();
  const stored = (await db.credit.findMany({ include: { factor: true } })).map(
    ({ factor, row, kind, workVersion, verdictVersion, isRight }) => ({
      row,
      kind,
      workVersion,
      verdictVersion,
      isRight,
      userId: factor.key.replace('person:', ''),
    }),
  );
  expect(new Set(stored)).toEqual(new Set(expected));
  const records = [...groupBy(expected, ({ userId, kind }) => userId + kind).values()].map((own) => ({
    userId: own[0].userId,
    kind: own[0].kind,
    correct: own.filter(({ isRight }) => isRight).length,
    judged: own.length,
  }));
  expect(
    new Set(await db.expertise.findMany({ where: { kind: { not: 'validate' } }, omit: { columnId: true } })),
  ).toEqual(new Set(records));
}

const readScores = () =>
  Promise.all([db.credit, db.outcome, db.expertise].map(async (rows) => new Set(await rows.findMany())));

const step = fc.record({
  does: fc.constantFrom('report', 'set', 'set', 'accept', 'sendBack', 'overturn', 'undo'),
  who: fc.nat(2),
  value: fc.constantFrom('a', 'b', 'c'),
  back: fc.nat(3),
  isRouted: fc.boolean(),
});

test('after any history, scores are what the ledger gives, and no cell has two tasks of a kind', async () => {
  const table = await importForTeam(ada, [['Town'], ...Array(RUNS).fill(['a'])]);
  const people = await Promise.all(['P', 'Q', 'R'].map((name) => table.join(name, 'curator', 'validator')));
  await startTestJob(table, { validators: ANYONE });
  await startTestJob(table, { detectors: ANYONE, repairers: ANYONE, validators: ANYONE });
  let row = -1;
  const property = fc.asyncProperty(fc.array(step, { minLength: 16, maxLength: 20 }), async (steps) => {
    row++;
    const written = [];
    for (const { does, who, value, back, isRouted } of steps) {
      const act =
        {
          report: () => people[who].report(row, 0),
          set: () => people[who].set(row, 0, value),
          undo: () => table.undo(written.at(-1 - back)),
        }[does] ?? (() => people[who].judge(row, 0, does));
      await act().then(
        ({ version }) => written.push(version),
        (error) => expect(error).toBeInstanceOf(Refusal),
      );
      await expectScoresToFollowLedger();
      const kept = await readScores();
      await rebuildScores(ada, table);
      expect(await readScores()).toEqual(kept);
      if (!isRouted) continue;
      await settle(table);
      const asked = (await openTasks(table)).flatMap(({ kind, rows }) => rows.map((cell) => kind + cell));
      expect(asked).toEqual([...new Set(asked)]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: RUNS, endOnFailure: true });
  const outcomes = new Set((await rebuild()).map(({ kind, isRight }) => kind + isRight));
  expect(outcomes.size, 'finding and repairing were each judged both right and wrong').toBe(4);
});
