import { describe, expect, test } from 'vitest';
import {
  ANSWERS,
  ANYONE,
  cellsOf,
  defineJob,
  importForTeam,
  named,
  openTasks,
  routed,
  scoresOf,
  settle,
  setUpFile,
  startTestJob,
  tasksOf,
} from '../../testing';
import {
  claimRows,
  getInbox,
  getJob,
  getTask,
  judgePattern,
  listChangesets,
  planJob,
  repairPattern,
  rerunJob,
  setJobState,
  updatePerson,
} from '../../use-cases';

const { ada } = await setUpFile();

async function setUp(values = ['a', 'b', 'c']) {
  const table = await importForTeam(ada, [['Town'], ...values.map((value) => [value])]);
  const [dee, sam, val] = await Promise.all([
    table.join('Dee', 'dataUser'),
    table.join('Sam', 'curator'),
    table.join('Val', 'validator'),
  ]);
  return { table, dee, sam, val };
}

const JOINT = named('joint');
const FINDS_ONE = { joint: [[{ row: 0, after: 'A' }]] };
const FINDS_THREE = { joint: [['A', 'B', 'C'].map((after, row) => ({ row, after }))] };
const BY_JOINT = { detectors: JOINT, repairers: JOINT };
const values = async (table) => (await table.rows()).join('');
const stateOf = async (jobId) => (await getJob(ada, { jobId })).run.state;

describe('a job with', () => {
  test.each([
    [
      'V alone checks the values',
      { validators: ANYONE },
      ['Val: validate 0/0', 'Val: validate 0/1'],
      'ab',
      null,
    ],
    ['D alone only flags', { detectors: JOINT }, [], 'ab', 'flagged'],
    [
      'D and V has the flags judged',
      { detectors: JOINT, validators: ANYONE },
      ['Val: validate 0/0'],
      'ab',
      'flagged',
    ],
    [
      'R alone suspects every cell',
      { repairers: ANYONE },
      ['Sam: repair 0/0', 'Sam: repair 0/1'],
      'ab',
      null,
    ],
    [
      'R and V has the repairs judged',
      { repairers: JOINT, validators: ANYONE },
      ['Val: validate 0/0'],
      'ab',
      'proposed',
    ],
    ['D and R applies, not validated', BY_JOINT, [], 'Ab', 'repaired'],
    [
      'D and a person as R asks them',
      { detectors: JOINT, repairers: ANYONE },
      ['Sam: repair 0/0'],
      'ab',
      'flagged',
    ],
    [
      'D, R and V waits for a verdict',
      { ...BY_JOINT, validators: ANYONE },
      ['Val: validate 0/0'],
      'ab',
      'proposed',
    ],
  ])('%s', async (_, definition, tasks, after, status) => {
    const { table } = await setUp(['a', 'b']);
    const jobId = await startTestJob(table, definition);
    expect(await routed(table, FINDS_ONE)).toEqual(tasks);
    expect(await values(table)).toBe(after);
    expect(await table.cell(0, 0)).toMatchObject({ status, isValidated: false });
    expect(await stateOf(jobId)).toBe(tasks.length > 0 ? 'running' : 'done');
  });

  test('nothing, no cell, or an agent unfit for its place is refused', async () => {
    const { table, dee } = await setUp();
    const none = cellsOf(table, [0], [{ column: table.columnIds[0], operator: 'is', value: 'z' }]);
    await expect(startTestJob(table, {})).rejects.toThrow('Choose who finds errors');
    await expect(startTestJob(table, { cells: [none], validators: ANYONE })).rejects.toThrow(
      'at least one cell',
    );
    await expect(startTestJob(table, { repairers: named(dee) })).rejects.toThrow('Dee cannot repair');
    await expect(startTestJob(table, { validators: JOINT })).rejects.toThrow('Joint model cannot validate');
  });

  test('R and V has nothing judged where the curator changed nothing', async () => {
    const { table, sam } = await setUp(['a', 'b']);
    await startTestJob(table, { repairers: ANYONE, validators: ANYONE });
    await settle(table);
    await sam.set(0, 0, 'a');
    await sam.set(1, 0, 'B');
    expect(await routed(table)).toEqual(['Val: validate 0/1']);
  });
});

test('flags of several detectors make one task, and the repair keeps all their sources', async () => {
  const { table, dee, sam } = await setUp();
  await startTestJob(table, { detectors: named('joint', 'raha', dee), repairers: ANYONE });
  await dee.report(0, 0);
  const flag = [[{ row: 0, factors: [] }]];
  expect(await routed(table, { joint: flag, raha: flag })).toEqual(['Sam: repair 0/0']);
  expect((await table.cell(0, 0)).openFlags).toHaveLength(3);
  await sam.set(0, 0, 'A');
  const [{ factors }] = (await table.cell(0, 0)).history;
  expect(factors.map(({ name }) => name).sort()).toEqual(['Dee', 'Joint model', 'Raha', 'Sam']);
});

describe('proposals that differ', () => {
  const DISAGREE = { ...FINDS_ONE, baran: [[{ row: 0, after: 'Z' }]] };

  test('make one task that shows them all', async () => {
    const { table, val } = await setUp();
    await startTestJob(table, { repairers: named('joint', 'baran'), validators: ANYONE });
    expect(await routed(table, DISAGREE)).toEqual(['Val: validate 0/0']);
    expect((await val.cell(0, 0)).subject.newValues.toSorted()).toEqual(['A', 'Z']);
    await expect(val.judge(0, 0, 'accept')).rejects.toThrow('Choose which');
    await val.judge(0, 0, 'accept', { chosen: 'Z' });
    expect([await routed(table), await values(table)]).toEqual([[], 'Zbc']);
  });

  test('go to a curator even when the job names no person', async () => {
    const { table } = await setUp();
    await startTestJob(table, { repairers: named('joint', 'baran'), strategy: 'cost' });
    expect([await routed(table, DISAGREE), await values(table)]).toEqual([['Sam: repair 0/0'], 'abc']);
  });
});

test('overlapping jobs ask for a cell once, and the second takes over when the first is out of budget', async () => {
  const { table, val } = await setUp(['a', 'b']);
  const jobs = [
    await startTestJob(table, { validators: ANYONE, budget: { minutes: 0.2 } }),
    await startTestJob(table, { validators: ANYONE }),
  ];
  expect(await routed(table)).toEqual(['Val: validate 0/0', 'Val: validate 0/1']);
  expect(new Set((await openTasks(table)).map(({ jobRunId }) => jobRunId)).size).toBe(2);
  for (const row of [0, 1]) await val.judge(row, 0, 'right');
  await settle(table);
  expect(await Promise.all(jobs.map(stateOf))).toEqual(['done', 'done']);
});

describe('a pattern', () => {
  test('is one task, can be answered in part, and scores only what was looked at', async () => {
    const { table, sam, val } = await setUp();
    await startTestJob(table, { detectors: JOINT, repairers: named('joint', sam), validators: ANYONE });
    expect(await routed(table, FINDS_THREE)).toEqual(['Sam: repair 0/0,1,2']);
    const [{ id: taskId }] = await tasksOf(sam);
    expect(await getTask(sam.person, { taskId })).toMatchObject({ pattern: 'Fix', cellCount: 3 });

    const request = { ...(await table.write()), taskId, take: 'new', except: [2] };
    const answer = await repairPattern(sam.person, request);
    expect(await repairPattern(sam.person, request), 'sent again').toEqual(answer);
    expect(await routed(table)).toEqual(['Val: validate 0/0,1', 'Sam: repair 0/2']);

    const [{ id }] = await tasksOf(val);
    await judgePattern(val.person, {
      ...(await table.write()),
      taskId: id,
      inspected: [1],
      ...ANSWERS.accept,
    });
    expect([await routed(table), await values(table)]).toEqual([['Sam: repair 0/2'], 'ABc']);
    expect(await scoresOf(table)).toEqual(['Sam: repair Town 1/1']);
    expect((await table.cell(0, 0)).history[0].inspection).toBe('byPattern');
  });

  test('that is answered cell by cell uses the budget once, whichever answer is undone', async () => {
    const { table, val } = await setUp();
    const jobId = await startTestJob(table, { ...BY_JOINT, validators: ANYONE });
    await settle(table, FINDS_THREE);
    for (const row of [0, 1, 2]) await val.judge(row, 0, 'accept');
    for (const left of [['0/2'], ['0/1', '0/2']]) {
      await val.undo();
      expect(await routed(table)).toEqual(left.map((cell) => `Val: validate ${cell}`));
      const { tasks } = await getJob(ada, { jobId });
      expect(tasks).toMatchObject({ cellCount: 3, minutes: expect.closeTo(3 / 6) });
    }
  });

  test('loses a cell that someone repairs in another way', async () => {
    const { table, sam } = await setUp();
    const jobId = await startTestJob(table, { ...BY_JOINT, validators: ANYONE });
    expect(await routed(table, FINDS_THREE)).toEqual(['Val: validate 0/0,1,2']);
    await sam.set(0, 0, 'other');
    expect(await routed(table)).toEqual(['Val: validate 0/0', 'Val: validate 0/1,2']);
    expect((await getJob(ada, { jobId })).tasks.minutes, 'ten seconds a cell').toBeCloseTo(3 / 6);
  });
});

test('in a protected column no program changes a cell, and every repair is inspected on its own', async () => {
  const { table, sam } = await setUp();
  await table.setColumn(0, { isProtected: true });
  await startTestJob(table, BY_JOINT);
  const answers = { joint: [FINDS_THREE.joint[0].slice(0, 2)] };
  expect(await routed(table, answers)).toEqual(['Val: validate 0/0', 'Val: validate 0/1']);
  await sam.set(2, 0, 'C');
  expect(await routed(table)).toEqual([0, 1, 2].map((row) => `Val: validate 0/${row}`));
  expect(await values(table)).toBe('abC');
});

test('a learning program waits for the rows that curators label between them', async () => {
  const { table, sam } = await setUp(['a', 'b', 'c', 'd', 'e']);
  const tom = await table.join('Tom', 'curator');
  const jobId = await startTestJob(table, { ...BY_JOINT, labelRows: 2 });
  await table.offer([1, 2, 3, 4]);
  for (const [index, curator] of [sam, tom].entries()) {
    await settle(table, FINDS_ONE);
    expect(await getJob(ada, { jobId })).toMatchObject({ programs: [], run: { state: 'running' } });
    expect((await getInbox(curator.person, {})).label).toMatchObject([{ rowCount: 2 - index }]);
    await curator.label((await claimRows(curator.person, table)).rows[0], [{ kind: 'right' }]);
  }
  await settle(table, FINDS_ONE);
  expect([await values(table), await stateOf(jobId)]).toEqual(['Abcde', 'done']);
});

describe('an undo', () => {
  test('of a verdict, a repair and a report puts the work back, step by step', async () => {
    const { table, dee, sam, val } = await setUp();
    const steps = [() => dee.report(0, 0), () => sam.set(0, 0, 'A'), () => val.judge(0, 0, 'accept')];
    const before = [];
    for (const step of steps) {
      before.push([await routed(table), await values(table), await scoresOf(table)]);
      await step();
    }
    expect(before.map(([tasks]) => tasks)).toEqual([[], ['Sam: repair 0/0'], ['Val: validate 0/0']]);
    expect([await routed(table), await scoresOf(table)]).toEqual([
      [],
      ['Dee: detect Town 1/1', 'Sam: repair Town 1/1'],
    ]);
    for (const person of [val, sam, dee]) {
      await person.undo();
      expect([await routed(table), await values(table), await scoresOf(table)]).toEqual(before.pop());
    }
  });

  test.each(['accept', 'sendBack', 'overturn'])('of the verdict %s asks for it again', async (answer) => {
    const { table, val } = await setUp();
    const jobId = await startTestJob(table, { ...BY_JOINT, validators: ANYONE });
    await settle(table, FINDS_ONE);
    await val.judge(0, 0, answer);
    await settle(table);
    expect(await stateOf(jobId)).toBe('done');
    await val.undo();
    expect([await routed(table), await values(table)]).toEqual([['Val: validate 0/0'], 'abc']);
    expect(await stateOf(jobId)).toBe('running');
  });

  test('of a program’s repair, proposal or flag is not done over by its job', async () => {
    const { table } = await setUp();
    const jobId = await startTestJob(table, BY_JOINT);
    await settle(table, FINDS_ONE);
    await expect(table.undo(), 'they are not the starter’s own').rejects.toThrow('nothing to undo');
    const steps = (await listChangesets(ada, table)).changesets.filter(({ kind }) => kind === 'program');
    expect(steps).toHaveLength(3);
    for (const { version } of steps) {
      await table.undo(version);
      expect([await routed(table, FINDS_ONE), await values(table), await stateOf(jobId)]).toEqual([
        [],
        'abc',
        'done',
      ]);
    }
    expect((await table.cell(0, 0)).status).toBeNull();
  });
});

describe('the plan is what the job then does', () => {
  test.each([
    ['V alone, short of money', { validators: ANYONE, budget: { money: 25 } }],
    ['people in R and V', { repairers: ANYONE, validators: ANYONE }],
    ['programs and V', { ...BY_JOINT, validators: ANYONE }],
    ['cost first', { repairers: [...JOINT, ...ANYONE], validators: ANYONE, strategy: 'cost' }],
    ['quality first', { repairers: [...JOINT, ...ANYONE], validators: ANYONE, strategy: 'quality' }],
  ])('%s', async (_, definition) => {
    const { table, sam, val } = await setUp();
    await updatePerson(ada, { userId: val.person.actor.id, hourlyCost: 60 * 60 });
    const found = FINDS_THREE.joint[0].slice(0, 2);
    await table.propose([found]);
    const { plans } = await planJob(ada, { ...table, definition: defineJob(table, definition) });
    const jobId = await startTestJob(table, definition);
    await settle(table, { joint: [found] });
    for (const { id: taskId, rows } of await tasksOf(sam)) {
      if (rows.length === 1) await sam.set(rows[0], 0, 'new');
      else await repairPattern(sam.person, { ...(await table.write()), taskId, take: 'new' });
    }
    await settle(table);
    const figures = ({ people, uncovered }) => [uncovered, people.map(({ doneCount, ...share }) => share)];
    const { tasks } = await getJob(ada, { jobId });
    expect(tasks.cost).toBeGreaterThan(0);
    expect(figures(tasks)).toEqual(figures(plans[definition.strategy ?? 'quality']));
  });
});

test('a job that waits for labels does not hold up a report on its cells', async () => {
  const table = await importForTeam(ada, [['Town'], ['a'], ['b']]);
  await table.join('Kim', 'curator');
  await startTestJob(table, { detectors: named('joint'), repairers: named('joint'), labelRows: 2 });
  await table.report(0, 0);
  expect(await routed(table)).toEqual(['Kim: repair 0/0']);
});

test('a report that no program can repair goes to a curator', async () => {
  const table = await importForTeam(ada, [['Town'], ['a']]);
  await table.join('Kim', 'curator');
  await startTestJob(table, { detectors: ANYONE, repairers: named('baran') });
  await table.report(0, 0);
  expect(await routed(table, {})).toEqual(['Kim: repair 0/0']);
});

test('a cancelled job’s proposal does not hold up a later job', async () => {
  const table = await importForTeam(ada, [['Town'], ['a']]);
  await table.join('Kim', 'curator');
  const found = [[{ row: 0, after: 'b' }]];
  const jobId = await startTestJob(table, { repairers: named('baran'), validators: ANYONE });
  await settle(table, { baran: found });
  await table.person.db.jobRun.updateMany({
    where: { jobId },
    data: { state: 'cancelled', endedAt: new Date() },
  });
  await startTestJob(table, { detectors: named('raha'), repairers: ANYONE, strategy: 'cost' });
  expect(await routed(table, { raha: found })).toEqual(['Kim: repair 0/0']);
});

describe('a repair that a cancelled job left without a verdict', () => {
  const FLAGS = { raha: [[{ row: 0 }, { row: 1 }]] };
  const JOB = { detectors: named('raha'), repairers: ANYONE, validators: ANYONE };
  async function cancelAfter(definition, repair) {
    const people = await setUp(['a', 'b']);
    const jobId = await startTestJob(people.table, definition);
    await settle(people.table, FLAGS);
    await repair(people);
    await setJobState(ada, { jobId, state: 'cancelled' });
    expect(await routed(people.table)).toEqual([]);
    return { ...people, jobId };
  }
  const inTask = ({ sam }) => sam.set(0, 0, 'A');
  const rerun = (_, jobId) => rerunJob(ada, { jobId }).then(() => jobId);
  const copy = (table) => startTestJob(table, JOB);

  test.each([
    ['its next run', JOB, inTask, rerun],
    ['a copy', JOB, inTask, copy],
    ['its next run, though it was made outside a task', JOB, ({ table }) => table.set(0, 0, 'A'), rerun],
    ['its next run, though it kept the value', JOB, ({ sam }) => sam.set(0, 0, 'a'), rerun],
  ])('is validated by %s', async (_, definition, repair, start) => {
    const { table, val, jobId } = await cancelAfter(definition, repair);
    const next = await start(table, jobId);
    // The flag on row 1 was never answered, and the detector no longer makes it.
    expect([await routed(table, {}), await stateOf(next)]).toEqual([['Val: validate 0/0'], 'running']);
    await val.judge(0, 0, 'right');
    expect([await routed(table), await stateOf(next)]).toEqual([[], 'done']);
  });

  test('is left alone by a job on other cells, and if its own job had no validators', async () => {
    const { table } = await cancelAfter(JOB, inTask);
    const cells = [cellsOf(table, [0], [{ column: table.columnIds[0], operator: 'is', value: 'b' }])];
    await startTestJob(table, { ...JOB, cells });
    expect(await routed(table, {})).toEqual([]);
    const other = await cancelAfter({ ...JOB, validators: [] }, inTask);
    await copy(other.table);
    expect(await routed(other.table, {})).toEqual([]);
  });
});

test('a report whose job was cancelled has its repair validated, whoever makes it', async () => {
  const { table, dee } = await setUp();
  const jobId = await startTestJob(table, { detectors: ANYONE, repairers: ANYONE });
  await dee.report(0, 0);
  await setJobState(ada, { jobId, state: 'cancelled' });
  expect(await routed(table)).toEqual(['Sam: repair 0/0']);
  await table.set(0, 0, 'A');
  expect(await routed(table)).toEqual(['Val: validate 0/0']);
});

test('a task that an undo brings back goes to whoever had it', async () => {
  const { table, dee, sam } = await setUp();
  await dee.report(0, 0);
  expect(await routed(table)).toEqual(['Sam: repair 0/0']);
  const [{ reason }] = await tasksOf(sam);
  await table.join('Abe', 'curator');
  await table.set(0, 0, 'A');
  await settle(table);
  await table.undo();
  expect(await routed(table)).toEqual(['Sam: repair 0/0']);
  expect(await tasksOf(sam)).toMatchObject([{ reason }]);
});

test('a flag that a validator has upheld is not put to validators again', async () => {
  const table = await importForTeam(ada, [['Town'], ['a']]);
  const jen = await table.join('Jen', 'validator');
  const [job, answers] = [{ detectors: named('raha'), validators: ANYONE }, { raha: [[{ row: 0 }]] }];
  await startTestJob(table, job);
  await settle(table, answers);
  await jen.judge(0, 0, 'wrong');
  await startTestJob(table, job);
  expect(await routed(table, answers)).toEqual([]);
});
