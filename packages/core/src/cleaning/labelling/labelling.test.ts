import { expect, onTestFinished, test, vi } from 'vitest';
import { claimRun } from '../../platform/runs/lease';
import { importRows, setUpFile } from '../../testing';
import { claimRows, getRowToLabel, getTable, skipRow, startRun } from '../../use-cases';
import { readLearningInput } from '../runs/learning-input';
import { readTakenRows } from './tasks';

const { services, ada } = await setUpFile();
const RIGHT = [{ kind: 'right' } as const];
const newTable = () => importRows(ada, [['town'], ...[...'abcdefghij'].map((town) => [town])]);
const rowsOf = async (person, table) => (await claimRows(person, table)).rows;

test('with no rows chosen yet, a claim answers at once', async () => {
  expect(await claimRows(ada, await newTable())).toMatchObject({ rows: [], sampling: { isActive: true } });
});

test('a label leases the next row, and coming back resumes with the same rows', async () => {
  const table = await newTable();
  await table.offer([5, 3, 8, 1]);
  expect(await rowsOf(ada, table)).toEqual([5, 3]);
  await table.label(5, RIGHT);
  expect((await readTakenRows(ada.db, table.tableId)).sort()).toEqual([3, 8]);
  await table.offer([9, 0]);
  expect(await claimRows(ada, table)).toMatchObject({ rows: [3, 8], labelled: [5] });
  await table.label(3, RIGHT);
  expect(await rowsOf(ada, table)).toEqual([8, 9]);
});

test('people who claim at once never share a row, and whoever takes the last asks for more', async () => {
  const table = await newTable();
  await table.offer([0, 1, 2, 3, 4, 5]);
  const people = await Promise.all(
    [...'ABCD'].map(async (name) => ({
      ...services.connect(),
      actor: (await table.addMember(name, 'curator')).actor,
    })),
  );
  const claimAll = async () =>
    (await Promise.all(people.map((person) => rowsOf(person, table)))).flat().sort();
  expect(await claimAll()).toEqual([0, 1, 2, 3, 4, 5]);
  expect(await table.queuedRun('sample')).not.toBeNull();
  await table.offer([6]);
  expect(await claimAll()).toEqual([0, 1, 2, 3, 4, 5, 6]);
  // With no rows left, asking again must not keep the workers busy.
  await table.offer([]);
  await claimAll();
  expect(await table.queuedRun('sample')).toBeNull();
});

test('coming back renews a claim that is about to lapse', async () => {
  const table = await newTable();
  await table.offer([0, 1]);
  await claimRows(ada, table);
  const [where, soon] = [{ tableId: table.tableId }, new Date(Date.now() + 60_000)];
  await ada.db.task.updateMany({ where, data: { claimedUntil: soon } });
  await claimRows(ada, table);
  expect(await ada.db.task.count({ where: { ...where, claimedUntil: { gt: soon } } })).toBe(2);
});

test('an abandoned claim passes to the next person', async () => {
  const table = await newTable();
  const cy = await table.addMember('Cy', 'curator');
  await table.offer([0, 1]);
  await claimRows(ada, table);
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: Date.now() + 29 * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(await rowsOf(cy, table)).toEqual([]);
  vi.setSystemTime(Date.now() + 2 * 60_000);
  expect(await rowsOf(cy, table)).toEqual([0, 1]);
  expect(await rowsOf(ada, table)).toEqual([]);
});

test('rows that were skipped, labelled or claimed while the sampler worked are not offered', async () => {
  const table = await newTable();
  await table.offer([0, 1, 2, 3]);
  const sampling = await table.claimRun('sample');
  await claimRows(ada, table);
  await skipRow(ada, { ...table, row: 0 });
  await table.label(1, RIGHT);
  await table.offer([0, 1, 2, 3, 4], sampling);
  expect(await rowsOf(ada, table)).toEqual([2, 3]);
  expect(await rowsOf(await table.addMember('Cy', 'curator'), table)).toEqual([4]);
});

test('requests to learn coalesce, and a run sees just the labels from before its claim', async () => {
  const table = await newTable();
  const rowsSeenBy = async (run) => (await readLearningInput(ada, run)).labels.map(({ row }) => row);
  await table.label(0, RIGHT);
  const first = await table.claimRun('clean');
  await table.label(2, RIGHT);
  await table.label(1, RIGHT);
  await table.undo(2);
  expect(await claimRun(ada, (await table.queuedRun('clean')).id, 'test')).toBeNull();
  expect(await rowsSeenBy(first)).toEqual([0]);
  await table.propose([], first);
  expect(await rowsSeenBy(await table.claimRun('clean'))).toEqual([2, 1]);
  expect(await ada.db.run.count({ where: { tableId: table.tableId, kind: 'clean' } })).toBe(2);
});

test('a label that is still being written when its run is claimed is not missed', async () => {
  const table = await newTable();
  const queued = await table.queuedRun('clean');
  const worker = services.connect();
  const waiting = async () =>
    (
      await ada.db
        .$queryRaw`SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
    ).length;
  // Holds the label up after it has taken the table's lock.
  const [labelling, claiming] = await services.connect().db.$transaction(async (tx) => {
    await tx.$executeRaw`LOCK "Decision" IN SHARE MODE`;
    const labelling = table.label(0, RIGHT);
    await expect.poll(waiting).toBe(1);
    const claiming = claimRun(worker, queued.id, 'test');
    await expect.poll(waiting).toBe(2);
    return [labelling, claiming];
  });
  expect((await claiming).version).toBe((await labelling).version);
});

test('the form shows the imported value, the label so far and what helps to judge it', async () => {
  const table = await importRows(ada, [
    ['town', 'code'],
    ['Ely', 'E1'],
    ['Ely', 'E1'],
    ['Rye', 'R1'],
    ['Elly', 'E1'],
  ]);
  await table.propose([[{ row: 3, after: 'Eli' }]]);
  const form = () => getRowToLabel(ada, { ...table, row: 3 });
  const town = {
    value: 'Elly',
    label: { kind: 'right' },
    suspicion: 'It is rare',
    suggestions: ['Eli', 'Ely'],
  };
  expect(await form()).toMatchObject({
    isLabelled: false,
    similarRows: [0, 1],
    cells: [town, { sameCount: 3 }],
  });

  const cells = [{ kind: 'corrected', value: 'Ely' }, { kind: 'unsure' }] as const;
  expect((await table.label(3, [...cells])).summary).toBe('Labelled row 4: 1 error');
  expect(await form()).toMatchObject({
    isLabelled: true,
    cells: [{ value: 'Elly', label: cells[0], proposal: null }, { label: cells[1] }],
  });
  await table.label(3, [{ kind: 'wrong' }, { kind: 'right' }]);
  expect(await table.cell(3, 0)).toMatchObject({ value: 'Elly', status: 'proposed' });
  expect((await getTable(ada, table)).labelCount).toBe(1);
  await expect(table.label(3, RIGHT)).rejects.toThrow('each of 2 columns');
  await expect(table.label(4, RIGHT)).rejects.toThrow('no row 5');
});

test('a value is suggested if similar rows agree on it, or if it fills a fair share of its column', async () => {
  const others = Array.from({ length: 40 }, (_, row) => [
    'other',
    `day ${row % 20}`,
    `gate ${row % 20}`,
    'open',
  ]);
  const table = await importRows(ada, [
    ['ship', 'day', 'gate', 'state'],
    ['Tern', '?', '?', '?'],
    ['Tern', 'day 1', 'gate 7', 'a'],
    ['Tern', 'day 2', 'gate 8', 'b'],
    ['Tern', 'day 3', 'gate 7', 'c'],
    ...others,
  ]);
  const { cells } = await getRowToLabel(ada, { ...table, row: 0 });
  expect(cells.slice(1).map(({ suggestions }) => suggestions)).toEqual([[], ['gate 7'], ['open']]);
});

test('a change of method drops the rows that the other chose, but for those in other hands', async () => {
  const table = await newTable();
  const cy = await table.addMember('Cy', 'curator');
  await table.offer([0, 1, 2, 3, 4, 5]);
  await rowsOf(ada, table);
  await rowsOf(cy, table);
  await startRun(ada, { ...table, method: 'joint' });
  expect(await rowsOf(ada, table)).toEqual([0, 1]);

  const overtaken = await table.claimRun('sample');
  await startRun(ada, { ...table, method: 'raha-baran' });
  await table.offer([6, 7], overtaken);
  expect(await claimRows(ada, table)).toMatchObject({ rows: [], sampling: { isActive: true } });
  await table.offer([8, 9]);
  expect([await rowsOf(ada, table), await rowsOf(cy, table)]).toEqual([
    [8, 9],
    [2, 3],
  ]);
});

test('undoing a second label restores the first, step by step, and keeps an edit made between', async () => {
  const table = await importRows(ada, [
    ['x', 'y'],
    ['a', 'b'],
  ]);
  const label = (...values) =>
    table.label(
      0,
      values.map((value) => ({ kind: 'corrected', value })),
    );
  await label('a1', 'b1');
  await table.set(0, 1, 'edited');
  await label('a2', 'b2');
  await label('a3', 'b3');
  expect((await table.undo()).summary).toBe('Undid: Labelled row 1: 2 errors');
  expect(await table.rows()).toEqual([['a2', 'b2']]);
  await table.undo();
  expect(await table.rows()).toEqual([['a1', 'edited']]);
  const { history } = await table.cell(0, 0);
  expect(history.filter(({ kind, isUndone }) => kind === 'applied' && !isUndone)).toMatchObject([
    { change: { before: 'a', after: 'a1' } },
  ]);
  expect((await getTable(ada, table)).labelCount).toBe(1);
  await table.undo();
  expect(await table.rows()).toEqual([['a1', 'b1']]);
  await table.undo();
  expect(await table.rows()).toEqual([['a', 'b']]);
  expect((await getTable(ada, table)).labelCount).toBe(0);
});

test('a withdrawn label takes its corrections with it, restores nothing, and its row may come again', async () => {
  const table = await newTable();
  await table.label(0, [{ kind: 'corrected', value: 'first' }]);
  await table.label(0, [{ kind: 'corrected', value: 'second' }]);
  expect((await table.withdraw(0)).summary).toBe('Withdrew the label of row 1');
  expect((await table.cell(0, 0)).value).toBe('a');
  await table.offer([0]);
  expect(await claimRows(ada, table)).toMatchObject({ rows: [0], labelled: [] });
  await expect(table.withdraw(0)).rejects.toThrow('Row 1 has no label');
});

test('withdrawing a label is offered to its author and to admins, and to nobody else', async () => {
  const table = await newTable();
  const [author, other] = [await table.join('Una', 'curator'), await table.join('Otto', 'curator')];
  await author.label(0, RIGHT);
  const offers = (row: number) =>
    Promise.all(
      [author, table, other].map(
        async ({ person, tableId }) => (await getRowToLabel(person, { tableId, row })).mayWithdraw,
      ),
    );
  expect(await offers(0)).toEqual([true, true, false]);
  expect(await offers(1)).toEqual([false, false, false]);
});

test('an edit asks for a cleaning run alone, and a label for new rows too', async () => {
  const table = await importRows(ada, [['town'], ['Ely'], ['Rye']]);
  await table.offer([0]);
  await table.propose([]);
  const queued = async () => [await table.queuedRun('clean'), await table.queuedRun('sample')].map(Boolean);
  await table.set(1, 0, 'Ely');
  expect(await queued()).toEqual([true, false]);
  await table.label(0, [{ kind: 'right' }]);
  expect(await queued()).toEqual([true, true]);
});
