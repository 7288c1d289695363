import { expect, test } from 'vitest';
import {
  ANYONE,
  importForTeam,
  named,
  routed,
  scoresOf,
  settle,
  setUpFile,
  startTestJob,
  tasksOf,
} from '../../testing';
import {
  acceptTidyings,
  getProvenance,
  getRecipe,
  getReliability,
  getTable,
  judgePattern,
  listOpenProposals,
  listPatterns,
  listProposals,
  repairPattern,
} from '../../use-cases';

const { ada } = await setUpFile();

const pattern = 'Fix (in a job)';
const upper = (...rows: number[]) => rows.map((row) => ({ row, after: 'ABC'[row] }));

async function setUp() {
  const table = await importForTeam(ada, [['Town'], ['a'], ['b'], ['c']]);
  return { table, sam: await table.join('Sam', 'curator'), val: await table.join('Val', 'validator') };
}

async function proposeInJob(table, answers) {
  await startTestJob(table, { repairers: named(...Object.keys(answers)), validators: ANYONE });
  await settle(table, answers);
}

const inReview = async ({ tableId }) =>
  (await listOpenProposals(ada, { tableId, limit: 10 })).items.map(
    (item) => `${item.row} ${item.after} ${item.pattern}`,
  );

test('a job’s proposals show in Review among the method’s, one for a cell', async () => {
  const { table } = await setUp();
  const runId = await table.propose([[...upper(0, 2), { row: 1, after: 'x' }]]);
  await proposeInJob(table, { baran: [upper(1)] });
  expect(await inReview(table)).toEqual(['0 A Fix', `1 B ${pattern}`, '2 C Fix']);
  expect((await getTable(ada, table)).reviewCount).toBe(3);
  const { patterns } = await listPatterns(ada, table);
  expect(patterns).toMatchObject([
    { pattern: 'Fix', cellCount: 2 },
    { pattern, cellCount: 1 },
  ]);
  const page = await listProposals(ada, { ...table, ...patterns[1], runId, order: 'typical' });
  expect(page.proposals).toEqual([
    { row: 1, before: 'b', after: 'B', confidence: 0.75, reason: 'It is rare' },
  ]);
});

test('one that a curator accepts there is still validated, and an undo brings it back', async () => {
  const { table, sam, val } = await setUp();
  await proposeInJob(table, { baran: [upper(0, 1)] });
  await sam.decide('accept', null, 0, { pattern, only: [0] });
  expect([await table.rows(), await inReview(table)]).toEqual([[['A'], ['b'], ['c']], [`1 B ${pattern}`]]);
  expect(await routed(table)).toContain('Val: validate 0/0');
  await sam.undo();
  expect(await inReview(table)).toEqual([`0 A ${pattern}`, `1 B ${pattern}`]);
  await val.judge(1, 0, 'accept');
  expect(await inReview(table)).toEqual([`0 A ${pattern}`]);
});

test('of proposals that differ the surest shows, and the next once it is rejected', async () => {
  const { table, sam } = await setUp();
  await proposeInJob(table, { baran: [upper(0)], joint: [[{ row: 0, after: 'Z', confidence: 0.8 }]] });
  expect(await inReview(table)).toEqual([`0 Z ${pattern}`]);
  const basedOn = await table.version();
  await sam.decide('reject', null, 0, { pattern });
  expect(await inReview(table)).toEqual([`0 A ${pattern}`]);
  await expect(table.decide('accept', null, 0, { pattern, basedOn })).rejects.toThrow('already been decided');
});

test('a job’s sure tidyings are accepted with the rest', async () => {
  const { table, sam } = await setUp();
  await proposeInJob(table, {
    baran: [[{ row: 0, after: 'A', confidence: 1, isTidying: true }, ...upper(1)]],
  });
  await acceptTidyings(sam.person, { ...(await table.write()), runId: null });
  expect(await table.rows()).toEqual([['A'], ['b'], ['c']]);
});

test('words from before a column was hidden stay out of Review', async () => {
  const table = await importForTeam(ada, [
    ['Town', 'Pay'],
    ['a', '1'],
  ]);
  await proposeInJob(table, { baran: [upper(0)] });
  expect(await inReview(table)).toHaveLength(1);
  await table.setColumn(1, { hiddenFrom: ['curator'] });
  expect(await inReview(table)).toEqual([]);
});

test('the method’s proposals can be handed out as tasks, and are scored as they are in Review', async () => {
  const { table, sam, val } = await setUp();
  const runId = await table.propose([upper(0, 1, 2)]);
  await sam.decide('accept', runId, 0, { only: [0] });
  await startTestJob(table, { detectors: named('review'), repairers: named('review'), validators: ANYONE });
  expect(await routed(table, {})).toContain('Val: validate 0/1,2');
  await sam.decide('accept', runId, 0, { pattern, only: [1] });
  const scored = [];
  for (const row of [0, 1, 2]) {
    await val.judge(row, 0, 'accept');
    const cell = { columnId: table.columnIds[0], row };
    const credits = await ada.db.credit.findMany({ where: cell, include: { factor: true } });
    const { factors } = await getProvenance(ada, { tableId: table.tableId, ...cell });
    scored.push({
      factors: factors.map(({ name }) => name).sort(),
      credits: credits.map(({ factor, kind, isRight }) => `${factor.name} ${kind} ${isRight}`).sort(),
    });
  }
  const programs = ['Nearest value repair true', 'Rare value detect true'];
  expect(scored[0].credits).toEqual([...programs, 'Sam repair true']);
  expect([scored[1], scored[2].credits]).toEqual([scored[0], programs]);
});

test('a curator is scored alike for accepting a proposal in a task and in Review', async () => {
  const { table, sam, val } = await setUp();
  await startTestJob(table, { repairers: named('baran', sam), validators: ANYONE });
  await settle(table, { baran: [upper(0, 1)] });
  const [{ id: taskId }] = await tasksOf(sam);
  await repairPattern(sam.person, { ...(await table.write()), taskId, take: 'new', except: [1] });
  await sam.decide('accept', null, 0, { pattern });
  for (const row of [0, 1]) await val.judge(row, 0, 'sendBack');
  expect(await scoresOf(table)).toEqual(['Sam: repair Town 0/2']);
  const { sources } = await getReliability(ada, table);
  expect(sources.find(({ name }) => name === 'Sam')).toMatchObject({ repairCount: 2, score: { judged: 2 } });
});

test.each(['curator', 'validator', 'validator of repairs that were applied'])(
  'a pattern that a %s accepts in a task joins the recipe once, until that is undone',
  async (who) => {
    const table = await importForTeam(ada, [['Town'], ['Leedss'], ['Leedss'], ['Yorkk'], ['Leeds']]);
    const [sam, val] = [await table.join('Sam', 'curator'), await table.join('Val', 'validator')];
    const repairers = who === 'curator' ? named('baran', sam) : named('baran');
    const isApplied = who.endsWith('applied');
    await startTestJob(table, { repairers, validators: isApplied ? [] : ANYONE });
    await settle(table, { baran: [['Leeds', 'Leeds', 'York'].map((after, row) => ({ row, after }))] });
    if (isApplied) await startTestJob(table, { repairers: [], validators: ANYONE });
    const answer = async (person) => {
      await settle(table);
      const [{ id: taskId }] = await tasksOf(person);
      return { ...(await table.write()), taskId, except: [2] };
    };
    const taken =
      who === 'curator' && (await repairPattern(sam.person, { ...(await answer(sam)), take: 'new' }));
    const verdict = { isOldWrong: true, isNewRight: true, inspected: [0] };
    const judged = taken || (await judgePattern(val.person, { ...(await answer(val)), ...verdict }));
    expect((await getRecipe(ada, table)).steps).toMatchObject([{ kind: 'map', version: judged.version }]);
    await table.reload([['Town'], ['Leedss'], ['Yorkk'], ['Ely']], { mode: 'append' });
    expect((await table.rows()).slice(4).flat()).toEqual(['Leeds', 'Yorkk', 'Ely']);
    await table.undo(judged.version);
    expect((await getRecipe(ada, table)).steps).toEqual([]);
  },
);
