import { expect, test } from 'vitest';
import { ANYONE, importForTeam, named, routed, settle, setUpFile, startTestJob } from '../../testing';
import { answerPair, getProvenance, setJobState } from '../../use-cases';

const { ada } = await setUpFile();

const DEPOTS = [
  ['Town', 'Code'],
  ['Hul', 'A'],
  ['Hll', 'A'],
  ['York', 'B'],
];
const BY_GROUP = { row: 1, after: 'Hul', groupColumns: [1] };
const BY_TWIN = { row: 1, after: 'Hul', twinRow: 0 };

/** Row 1 takes its town from row 0, as a job's repair or as a proposal that Kim takes. */
async function repairedFromRow0(proposal, isTaken = false) {
  const table = await importForTeam(ada, DEPOTS);
  const [jen, kim] = [await table.join('Jen', 'validator'), await table.join('Kim', 'curator')];
  const jobId = await startTestJob(table, { repairers: named('baran'), validators: isTaken ? ANYONE : [] });
  await settle(table, { baran: [[proposal]] });
  if (isTaken) {
    await kim.set(1, 0, 'Hul');
    await setJobState(table.person, { jobId, state: 'cancelled' });
  }
  return { table, jen, kim };
}

test.each([
  ['the value that it took from its group', BY_GROUP, [0, 0, 'Hull']],
  ['the value that it copied', BY_TWIN, [0, 0, 'Hull']],
  ['the key of its group', BY_GROUP, [1, 1, 'C']],
])('accepting a correction of %s reopens a repair', async (_, proposal, [row, column, value]) => {
  const { table, jen, kim } = await repairedFromRow0(proposal);
  await kim.set(row, column, value);
  expect(await routed(table)).toEqual([]);
  await jen.judge(row, column, 'accept');
  expect(await routed(table)).toEqual(['Jen: validate 0/1']);
});

test.each([
  ['both values are fine', { isOldWrong: false, isNewRight: true }],
  ['the correction is rejected', { isOldWrong: false, isNewRight: false }],
])('a repair stands if %s', async (_, answer) => {
  const { table, jen, kim } = await repairedFromRow0(BY_TWIN);
  await kim.set(0, 0, 'Hull');
  await jen.judge(0, 0, 'accept', answer);
  expect(await routed(table)).toEqual([]);
});

test('a repair that was keyed by the correction stands when that is accepted', async () => {
  const table = await importForTeam(ada, DEPOTS);
  const jen = await table.join('Jen', 'validator');
  await table.set(1, 1, 'B');
  await startTestJob(table, { repairers: named('baran') });
  await settle(table, { baran: [[{ row: 1, after: 'York', groupColumns: [1] }]] });
  await jen.judge(1, 1, 'accept');
  expect(await routed(table)).toEqual([]);
});

test.each([BY_GROUP, BY_TWIN])(
  'a proposal that a curator takes keeps the cells that it read',
  async (proposal) => {
    const { table, jen } = await repairedFromRow0(proposal, true);
    const cell = { tableId: table.tableId, columnId: table.columnIds[0], row: 1 };
    expect((await getProvenance(ada, cell)).cellsRead.rows).toEqual([0]);
    await jen.judge(0, 0, 'wrong');
    expect(await routed(table)).toContain('Jen: validate 0/1');
  },
);

test('a repair that two verdicts reopened stays so while either stands', async () => {
  const { table, jen } = await repairedFromRow0(BY_TWIN);
  const verdicts = [await jen.judge(0, 0, 'wrong'), await table.judge(0, 0, 'wrong')];
  for (const { version } of verdicts) {
    await table.undo(version);
    expect(await routed(table)).toContain('Jen: validate 0/1');
    await table.redo(version);
  }
  for (const { version } of verdicts) await table.undo(version);
  expect(await routed(table)).toEqual([]);
});

test('a reopened repair needs no verdict once it has been taken back', async () => {
  const table = await importForTeam(ada, [['Pay'], ['48'], ['']]);
  const jen = await table.join('Jen', 'validator');
  const link = await answerPair(ada, { ...(await table.write()), rows: [0, 1], answer: 'same' });
  await table.set(0, 0, '48');
  await jen.judge(0, 0, 'wrong');
  expect(await routed(table)).toContain('Jen: validate 0/1');
  await table.undo(link.version);
  expect(await routed(table)).toEqual(['nobody: repair 0/0']);
});
