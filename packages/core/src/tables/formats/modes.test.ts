import { expect, test } from 'vitest';
import { exportedRows } from '../../publishing/releases/testing/files';
import { importForTeam, importRows, named, routed, settle, setUpFile, startTestJob } from '../../testing';
import { freezeRelease, getColumnFormat, getTable, listPatterns } from '../../use-cases';

const { ada } = await setUpFile();

const ROWS = [['id', 'town'], ...['ely', '', 'Leek'].map((town, row) => [`R${row}`, town])];
const TOWNS = [
  { row: 0, after: 'Ely', isTidying: true },
  { row: 1, after: 'Rye', pattern: 'Fill' },
  { row: 2, after: 'Leeds', pattern: 'Swap' },
];

test('a change sets the column’s proposals aside, even for someone who has them on screen, and asks for a run', async () => {
  const table = await importRows(ada, ROWS);
  const runId = await table.propose([[{ row: 0, after: 'R9' }], TOWNS]);
  expect(await table.queuedRun('clean')).toBeNull();
  expect(await table.setFormat(1, { mode: 'never-fill' })).toEqual({
    version: 2,
    summary: 'Set town to: never fill blanks',
  });
  expect(await table.queuedRun('clean')).not.toBeNull();
  expect((await listPatterns(ada, table)).patterns).toMatchObject([{ columnTitle: 'id' }]);
  await expect(table.decide('accept', runId, 1, { pattern: 'Fill', basedOn: 1 })).rejects.toThrow(
    'settings of town have changed',
  );
  await expect(table.decide('accept', runId, 1, { pattern: 'Fill' })).rejects.toMatchObject({
    code: 'conflict',
  });
  await table.propose([[], [TOWNS[0]]]);
  expect((await getTable(ada, table)).reviewCount).toBe(1);
});

test('a run that began before the change proposes nothing in the column', async () => {
  const table = await importRows(ada, ROWS);
  const run = await table.claimRun('clean');
  await table.setFormat(1, { mode: 'leave-alone' });
  await table.propose([[], TOWNS], run);
  expect((await getTable(ada, table)).counts).toMatchObject({ proposed: 0, flagged: 0 });
});

test('of two people at once, the second is told, and settings outlast the next file', async () => {
  const table = await importRows(ada, ROWS);
  const eve = await table.join('Eve', 'expert');
  await eve.setFormat(1, { type: 'text', mode: 'format-only' });
  await expect(table.setFormat(1, { mode: 'leave-alone', basedOn: 1 })).rejects.toThrow(
    'so yours were not saved',
  );
  await table.reload([...ROWS, ['R3', 'Hull']]);
  const place = { ...table, columnId: table.columnIds[1] };
  expect((await getColumnFormat(ada, place)).settings).toEqual({ type: 'text', mode: 'format-only' });
  await table.setFormat(1, {});
  expect((await getColumnFormat(ada, place)).settings).toEqual({});
});

test('a release keeps what was unresolved when it was frozen', async () => {
  const table = await importRows(ada, ROWS);
  await table.propose([[{ row: 0, after: 'R9' }], TOWNS]);
  await table.setFormat(0, { mode: 'leave-alone' });
  const { releaseId } = await freezeRelease(ada, { ...table, name: 'First' });
  await table.setFormat(1, { mode: 'leave-alone' });
  expect((await exportedRows(table, { releaseId, content: 'unresolved' })).slice(1)).toHaveLength(3);
});

test.each([
  ['format-only', [0]],
  ['never-fill', [0, 2]],
  ['leave-alone', []],
])('a job’s proposals keep to %s, whether it was chosen before or after them', async (mode, allowed) => {
  for (const isChosenFirst of [true, false]) {
    const table = await importForTeam(ada, ROWS);
    const val = await table.join('Val', 'validator');
    if (isChosenFirst) await table.setFormat(1, { mode });
    await startTestJob(table, {
      detectors: named('joint'),
      repairers: named('joint'),
      validators: named(val),
    });
    await settle(table, { joint: [[], TOWNS] });
    const seen = await table.version();
    if (!isChosenFirst) await table.setFormat(1, { mode });
    await routed(table, { joint: [[], TOWNS] });
    const cells = await Promise.all(TOWNS.map(({ row }) => table.cell(row, 1)));
    expect(cells.flatMap(({ openProposals }, row) => (openProposals.length > 0 ? row : []))).toEqual(allowed);
    if (!isChosenFirst)
      await expect(val.judge(1, 1, 'accept', { basedOn: seen })).rejects.toMatchObject({ code: 'conflict' });
    expect((await table.rows())[1][1]).toBe('');
    await freezeRelease(ada, { ...table, name: 'It replays' });
  }
});
