import { errorsLeft } from '@emend/policy';
import { expect, test } from 'vitest';
import { ANYONE, settle, setUpFile, startTestJob } from '../../testing';
import { ROW_COUNT, setUpWorkshop } from './testing/workshop';

const { ada } = await setUpFile();

async function startAudit({ table, ask }, verdicts) {
  await startTestJob(table, { validators: ANYONE, sampling: { strategy: 'audit', verdicts } }, 'Audit');
  await settle(table);
  const [{ jobRunId }] = await ask('getAudits');
  const { cells } = await ask('listFigureCells', { show: 'audit', jobRunId });
  return { jobRunId, drawn: cells.map(({ row, columnId }) => [row, table.columnIds.indexOf(columnId)]) };
}

test('errors are estimated from the first verdict on each cell drawn, and from no other', async () => {
  const workshop = await setUpWorkshop(ada);
  const { val, vic, ask } = workshop;
  expect(await ask('getAudits')).toEqual([]);
  const { jobRunId, drawn } = await startAudit(workshop, 10);
  expect(await ask('getAudits')).toMatchObject([
    { size: 2 * ROW_COUNT, drawn: 10, sampled: 0, errors: null },
  ]);

  for (const cell of drawn.slice(0, 3)) await val.judge(...cell, 'right');
  await val.judge(...drawn[3], 'wrong');
  await vic.judge(...drawn[0], 'wrong');
  await val.judge(...drawn[4], 'wrong');
  await val.undo();
  const elsewhere = Array.from({ length: ROW_COUNT }).findIndex((_, row) =>
    drawn.every(([other]) => other !== row),
  );
  await val.judge(elsewhere, 0, 'wrong');

  const sample = { size: 2 * ROW_COUNT, sampled: 4, wrong: 1 };
  expect(await ask('getAudits')).toMatchObject([
    { ...sample, errors: { ...errorsLeft(sample), estimate: 20 } },
  ]);
  const { cells } = await ask('listFigureCells', { show: 'audit', jobRunId, isRight: false });
  expect(cells).toMatchObject([{ row: drawn[3][0], person: 'Val' }]);
  expect(await ask('getAudits', { from: new Date().toISOString() })).toEqual([]);
});

test('a verdict from before the draw answers nothing, and a hidden column leaves the sample and the population', async () => {
  const workshop = await setUpWorkshop(ada);
  const { table, val, vic, ask } = workshop;
  await vic.judge(0, 0, 'right');
  await table.setColumn(1, { hiddenFrom: ['manager'] });
  await startAudit(workshop, 2 * ROW_COUNT);
  await val.judge(1, 0, 'right');
  await val.judge(1, 1, 'wrong');
  expect(await ask('getAudits')).toMatchObject([{ size: ROW_COUNT, drawn: ROW_COUNT, sampled: 1, wrong: 0 }]);
});
