import { describe, expect, test } from 'vitest';
import { useCases } from '../../index';
import { ANYONE, named, settle, setUpFile, startTestJob } from '../../testing';
import { readPages } from '../../testing/read-pages';
import { judgeAll, repairByJob, rule, setUpWorkshop, upTo } from './testing/workshop';

const { ada } = await setUpFile();
const tally = ({ correct, judged }) => `${correct}/${judged}`;
const byName = (sources) => Object.fromEntries(sources.map((source) => [source.name, source]));

describe('with a sound rule, a false one and a curator', async () => {
  const { table, val, cora, ask } = await setUpWorkshop(ada);
  const soundJobId = await repairByJob(table, 0, upTo(20), [rule('Sound')]);
  await repairByJob(table, 1, upTo(15), [rule('False')]);
  await judgeAll(val, 0, upTo(11), 'accept');
  await val.judge(11, 0, 'sendBack');
  const midway = new Date().toISOString();
  await judgeAll(val, 1, upTo(10), 'overturn');
  await cora.set(30, 0, 'hers');
  await val.judge(30, 0, 'overturn');
  await repairByJob(table, 0, [35], [rule('Untried')]);
  const { sources, overall } = await ask('getReliability');
  const { Sound, False, Baran, Raha, Cora, Untried } = byName(sources);

  test('a good find is not marked down for a bad repair', () => {
    expect([Sound.score, Sound.detect, Sound.repair].map(tally)).toEqual(['12/12', '12/12', '0/0']);
    expect([Raha.score, Raha.detect, Baran.repair].map(tally)).toEqual(['12/22', '12/22', '11/22']);
    expect(Sound).toMatchObject({ kind: 'rule', flagCount: 20, repairCount: 20 });
    expect(Baran).toMatchObject({ kind: 'program', flagCount: 0, repairCount: 36 });
  });

  test('the least reliable come first, and nobody is ranked on a handful of verdicts', () => {
    expect(sources.map(({ name }) => name)).toEqual(['False', 'Baran', 'Raha', 'Sound', 'Cora', 'Untried']);
    expect(Cora.score).toMatchObject({ correct: 0, judged: 1, isRanked: false });
    expect(Untried.score.quality).toBeNull();
  });

  test('the false rule is blamed, and not its company', async () => {
    const { culprits } = await ask('getCulprits');
    expect(culprits[0]).toMatchObject({
      name: 'False',
      evidence: 'Saw an error where there was none in 10 of 10 judged cells, against 1 of 13 elsewhere.',
      twins: null,
    });
    expect(culprits[0].probability).toBeGreaterThan(0.9);
    expect(culprits.map(({ name }) => name)).not.toContain('Cora');
    expect(byName(culprits).Baran.probability).toBeLessThan(0.1);
    expect(byName(culprits).Baran.evidence).toMatch(/^Gave a wrong value in 1 of 12 /);
    expect(byName(culprits).Raha.evidence).toContain('Away from other suspects, wrong in 0 of 12.');
  });

  test('a job or a period narrows every figure', async () => {
    const ofJob = byName((await ask('getReliability', { jobId: soundJobId })).sources);
    expect(Object.keys(ofJob).sort()).toEqual(['Baran', 'Raha', 'Sound']);
    expect([tally(ofJob.Baran.score), tally(ofJob.Baran.repair), ofJob.Baran.repairCount]).toEqual([
      '11/12',
      '11/12',
      20,
    ]);
    const late = await ask('getSource', { factorId: Baran.id, from: midway });
    const early = await ask('getSource', { factorId: Baran.id, to: midway });
    expect([tally(late.score), late.repairCount, tally(early.score), early.repairCount]).toEqual([
      '0/10',
      1,
      '11/12',
      35,
    ]);
    expect(await ask('listExpertise', { from: midway })).toEqual(
      await ask('listExpertise').then((all) => all.map((record) => ({ ...record, shareOfValidated: 0 }))),
    );
    expect(await ask('listExpertise', { to: midway })).toEqual([]);
  });

  test('every figure is the number of the cells that it opens', async () => {
    const total = async (figure) => (await ask('listFigureCells', figure)).total;
    for (const { id: factorId, score, detect, repair, flagCount, repairCount } of sources) {
      const figures = [
        [score.judged, { show: 'outcomes' }],
        [score.correct, { show: 'outcomes', isRight: true }],
        [detect.correct, { show: 'credits', work: 'detect', isRight: true }],
        [repair.judged, { show: 'credits', work: 'repair' }],
        [flagCount, { show: 'flags' }],
        [repairCount, { show: 'repairs' }],
      ];
      for (const [amount, figure] of figures) expect(await total({ ...figure, factorId })).toBe(amount);
    }
    for (const { id: factorId, work, score } of (await ask('getCulprits')).culprits) {
      expect(await total({ show: 'outcomes', factorId, work })).toBe(score.judged);
      expect(await total({ show: 'outcomes', factorId, work, isRight: true })).toBe(score.correct);
    }
    const inSlices = await Promise.all(
      overall.trend.map(({ from, to }) => total({ show: 'outcomes', from, to })),
    );
    expect(inSlices).toEqual(overall.trend.map(({ score }) => score.judged));
    expect(inSlices.reduce((a, b) => a + b)).toBe(23);
  });

  test('a cell is listed with its change and its validator', async () => {
    const { cells, about } = await ask('listFigureCells', {
      show: 'outcomes',
      factorId: Baran.id,
      work: 'repair',
      isRight: false,
    });
    expect(about).toEqual(['Baran']);
    expect(cells).toMatchObject([
      {
        tableId: table.tableId,
        columnTitle: 'town',
        row: 11,
        before: 'old',
        after: 'new',
        verdict: 'returned',
        person: 'Val',
      },
    ]);
  });

  test.each([
    ['repairs', 37],
    ['flags', 36],
    ['outcomes', 23],
    ['verdicts', 23],
  ])('pages of %s follow on from each other', async (show, total) => {
    const whole = await ask('listFigureCells', { show });
    const pages = await readPages((page) => ask('listFigureCells', { show, ...page }), 7);
    expect(new Set(whole.cells.map(({ columnId, row }) => `${columnId}/${row}`)).size).toBe(total);
    expect(pages.flatMap(({ cells }) => cells)).toEqual(whole.cells);
  });

  test('programs are compared on their table', async () => {
    const [{ programs }] = await ask('compareMethods');
    expect(programs).toEqual([Baran, Raha]);
  });

  test('another dataset’s job or factor, and a period that cannot be, are refused', async () => {
    const other = await setUpWorkshop(ada);
    await expect(other.ask('getReliability', { jobId: soundJobId })).rejects.toThrow('no such job');
    await expect(other.ask('getSource', { factorId: False.id })).rejects.toThrow('no such program');
    await expect(other.ask('listFigureCells', { show: 'flags', factorId: False.id })).rejects.toThrow(
      'no such program',
    );
    await expect(ask('getAudits', { from: midway, to: midway })).rejects.toThrow('ends before it starts');
    for (const from of ['yesterday', '0000-01-01T00:00:00Z'])
      await expect(ask('getAudits', { from })).rejects.toThrow('not a date');
  });
});

test('two rules are told apart only by verdicts that part them', async () => {
  const { table, val, ask } = await setUpWorkshop(ada);
  await repairByJob(table, 0, upTo(5), [rule('One'), rule('Other')]);
  await repairByJob(table, 1, upTo(8), [rule('Sound')]);
  await judgeAll(val, 0, upTo(5), 'overturn');
  await judgeAll(val, 1, upTo(8), 'accept');
  const first = async () => (await ask('getCulprits')).culprits[0];
  expect(await first()).toMatchObject({
    name: 'One',
    twins: expect.stringMatching(/^Always works together with Other/),
  });
  expect((await first()).groupProbability).toBeGreaterThan(0.9);

  await repairByJob(table, 0, upTo(3, 10), [rule('One')]);
  expect((await first()).twins).toBe('Verdicts so far cannot tell this apart from Other.');
  await judgeAll(val, 0, upTo(3, 10), 'accept');
  expect(await first()).toMatchObject({ name: 'Other', twins: null });
});

test.each([
  ['sendBack', 'Cora', 'repair', '12/12'],
  ['overturn', 'Dan', 'detect', '2/12'],
])(
  'when a validator answers %s to a curator’s repairs of reported cells, %s is blamed',
  async (answer, name, work, reports) => {
    const { table, val, cora, ask } = await setUpWorkshop(ada);
    const dan = await table.join('Dan', 'dataUser');
    for (const row of upTo(12)) {
      await dan.report(row, 0);
      await cora.set(row, 0, 'new');
      await val.judge(row, 0, row < 10 ? answer : 'accept');
    }
    const { culprits } = await ask('getCulprits');
    expect(culprits).toMatchObject([{ name, work }]);
    expect(culprits[0].probability).toBeGreaterThan(0.95);
    const { Dan, Cora } = byName((await ask('getReliability')).sources);
    expect([tally(Dan.score), Dan.flagCount, Dan.repairCount, Cora.repairCount]).toEqual([
      reports,
      12,
      0,
      12,
    ]);
  },
);

test('a person is named before 10 verdicts only if they leave little doubt', async () => {
  const { table, val, cora, ask } = await setUpWorkshop(ada);
  const listed = [];
  for (const row of upTo(4)) {
    await table.report(row, 0);
    await cora.set(row, 0, 'new');
    await val.judge(row, 0, 'sendBack');
    listed.push((await ask('getCulprits')).culprits.length);
  }
  expect([listed[0], listed[1], listed[3]]).toEqual([0, 0, 1]);
});

test('a rule is not blamed for the cells that it flagged only as the other side of a conflict', async () => {
  const { table, val, ask } = await setUpWorkshop(ada);
  await startTestJob(table, { detectors: named('raha') });
  // In each group of four rows the first is the odd one out. Under the false rule, even that one is right.
  const flags = (name) =>
    upTo(24).map((row) => ({ row, confidence: row % 4 === 0 ? 0.75 : 0.25, factors: [rule(name)] }));
  await settle(table, { raha: [flags('Sound'), flags('False')] });
  for (const row of upTo(24)) {
    await val.judge(row, 0, row % 4 === 0 ? 'wrong' : 'right');
    await val.judge(row, 1, 'right');
  }
  const { Sound, False } = byName((await ask('getCulprits')).culprits);
  expect(Sound.probability).toBeLessThan(0.05);
  expect(Sound.evidence).toMatch(/in 18 of 24 .* about 15 would be expected/);
  expect(False.probability).toBeGreaterThan(0.5);
});

test('a job that runs again adds only what is new', async () => {
  const { table, ask } = await setUpWorkshop(ada);
  async function run(rows, name) {
    const jobId = await startTestJob(table, {
      detectors: named('raha'),
      repairers: named('baran'),
      validators: ANYONE,
    });
    const found = (more) => [rows.map((row) => ({ row, factors: [rule(name)], ...more })), []];
    await settle(table, { raha: found(), baran: found({ after: 'new' }) });
    await useCases.setJobState(table.person, { jobId, state: 'cancelled' });
    return jobId;
  }
  async function counts(scope = {}) {
    const { sources } = await ask('getReliability', scope);
    for (const { id: factorId, flagCount, repairCount } of sources) {
      for (const [show, count] of Object.entries({ flags: flagCount, repairs: repairCount })) {
        const { total, cells } = await ask('listFigureCells', { ...scope, show, factorId });
        expect([total, new Set(cells.map(({ row }) => row)).size, cells.length]).toEqual([
          count,
          count,
          count,
        ]);
      }
    }
    return sources.map(({ name, flagCount, repairCount }) => `${name} ${flagCount}/${repairCount}`);
  }
  await run(upTo(5), 'One');
  await run(upTo(5), 'One');
  expect(await counts()).toEqual(['Baran 0/5', 'One 5/5', 'Raha 5/0']);
  const jobId = await run(upTo(4, 3), 'Other');
  expect(await counts()).toEqual(['Baran 0/7', 'One 5/5', 'Other 4/4', 'Raha 7/0']);
  expect(await counts({ jobId })).toContain('Raha 4/0');
});

test('what has been undone does not count', async () => {
  const { val, cora, ask } = await setUpWorkshop(ada);
  await cora.set(0, 0, 'kept');
  await cora.set(1, 0, 'undone');
  await cora.undo();
  await val.judge(0, 0, 'overturn');
  expect((await ask('getReliability')).sources).toMatchObject([{ repairCount: 1, score: { judged: 1 } }]);
  await val.undo();
  expect((await ask('getReliability')).sources).toMatchObject([{ repairCount: 1, score: { judged: 0 } }]);
  expect((await ask('listFigureCells', { show: 'repairs' })).cells).toMatchObject([{ after: 'kept' }]);
  expect(await ask('getValidators')).toEqual([]);
});

test('a table’s own runs are compared by what curators made of them, and a program counts once in a repair', async () => {
  const { table, cora, ask } = await setUpWorkshop(ada);
  const factors = ['detector', 'repairer'].map((role) => ({ role, key: 'joint', name: 'Joint model' }));
  const runId = await table.propose([upTo(5).map((row) => ({ row, after: 'new', factors }))]);
  await cora.decide('accept', runId, 0, { only: [0, 1, 2] });
  await cora.decide('reject', runId, 0, { only: [4] });
  const [{ methods, programs }] = await ask('compareMethods');
  expect(methods).toMatchObject([
    { name: 'Joint model', acceptedCount: 3, rejectedCount: 1, run: { proposalCount: 5 } },
  ]);
  expect(programs).toMatchObject([{ name: 'Joint model', repairCount: 4 }]);
  const rejected = await ask('listFigureCells', { show: 'repairs', method: 'joint', isRight: false });
  expect(rejected.cells).toMatchObject([{ row: 4 }]);
  await table.setColumn(1, { hiddenFrom: ['manager'] });
  expect((await ask('compareMethods'))[0].methods[0].run.proposalCount).toBeNull();
});

test('a hidden column’s cells are left out, and rules that could quote it lose their names', async () => {
  const { table, val, ask } = await setUpWorkshop(ada);
  const [town, pay] = table.columnIds;
  const written = async (name, definition) => {
    const { ruleId } = await useCases.saveRule(table.person, { tableId: table.tableId, name, definition });
    return { role: 'rule', key: `rule:${ruleId}@1`, name };
  };
  const open = await written('Town is needed', { kind: 'required', column: town });
  const reading = await written('secret fixes town', { kind: 'dependency', left: [pay], right: town });
  await repairByJob(table, 0, [0, 1], [open, reading, rule('Learned from secret')]);
  await repairByJob(table, 1, [0, 1, 2], [rule('secret rule of pay')]);
  for (const column of [0, 1]) await val.judge(0, column, 'overturn');
  const before = (await ask('getReliability')).sources;
  expect(before.filter(({ name }) => name.includes('secret'))).toHaveLength(3);

  await table.setColumn(1, { hiddenFrom: ['manager'] });
  const { sources } = await ask('getReliability');
  expect(sources.map(({ name }) => name)).toEqual([
    'Baran',
    'Name withheld',
    'Name withheld',
    'Raha',
    'Town is needed',
  ]);
  expect(sources[0]).toMatchObject({ repairCount: 2, score: { judged: 1 }, repair: { judged: 1 } });
  const results = [sources, await ask('getCulprits')];
  for (const { id: factorId } of before) {
    results.push(
      await ask('getSource', { factorId }),
      await ask('listFigureCells', { show: 'repairs', factorId }),
    );
  }
  for (const show of ['outcomes', 'credits', 'flags', 'verdicts'])
    results.push(await ask('listFigureCells', { show }));
  expect(JSON.stringify(results)).not.toMatch(/secret|"pay"/);
  await expect(ask('listFigureCells', { show: 'flags', columnId: pay })).rejects.toThrow('no such column');
});
