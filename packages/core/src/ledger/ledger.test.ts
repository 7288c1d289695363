import { describe, expect, test, vi } from 'vitest';
import { withTableLock } from '../platform/table/lock-table';
import { importRows, setUpFile } from '../testing';
import { getTable, listChangesets } from '../use-cases';

const { services, ada } = await setUpFile();
const elsewhere = { ...services.connect(), actor: ada.actor };
const newTable = () =>
  importRows(ada, [
    ['town', 'size'],
    ['x', '1'],
    ['w', '2'],
  ]);
const RIGHT = { kind: 'right' } as const;

describe('undo', () => {
  test.each([
    [2, 3, 'z'],
    [3, 2, 'y'],
  ])('after x→y and y→z, undoing version %i and then %i gives x', async (first, second, between) => {
    const table = await newTable();
    await table.set(0, 0, 'y');
    await table.set(0, 0, 'z');
    await table.undo(first);
    expect((await table.cell(0, 0)).value).toBe(between);
    await table.undo(second);
    expect(await table.cell(0, 0)).toMatchObject({ value: 'x', status: null, version: 5 });
  });

  test('takes back the actor’s own latest change, and appends to the history', async () => {
    const table = await newTable();
    await table.set(0, 0, 'mine');
    await table.as(await table.addMember('Cy', 'curator')).set(1, 0, 'theirs');
    await table.undo();
    expect((await table.rows()).map(([town]) => town)).toEqual(['x', 'theirs']);
    expect((await listChangesets(ada, table)).changesets).toMatchObject([
      { kind: 'undo', summary: 'Undid: Edited town in row 1', canUndo: false },
      { author: 'Cy', role: 'curator', undoneBy: null, canUndo: true },
      { author: 'Ada', undoneBy: { author: 'Ada' }, canUndo: false },
      { kind: 'import', summary: 'Imported 2 rows from Table.csv', canUndo: false },
    ]);
    for (const version of [undefined, 1, 2, 5]) {
      await expect(table.undo(version)).rejects.toThrow('There is nothing to undo.');
    }
  });
});

describe('conflicts', () => {
  test('a second writer sees the other value and its author, and other cells are free', async () => {
    const table = await newTable();
    await table.as(await table.addMember('Cy', 'curator')).set(0, 0, 'theirs');
    const message = 'Cy got to town in row 1 first. It now says “theirs”';
    const conflict = { code: 'conflict', message: `${message}.` };
    const validator = table.as(await table.addMember('Val', 'validator'));
    await expect(table.set(0, 0, 'mine', { basedOn: 1 })).rejects.toThrow(`${message}, and you gave “mine”.`);
    await expect(table.label(0, [RIGHT, RIGHT], { basedOn: 1 })).rejects.toMatchObject(conflict);
    await expect(validator.judge(0, 0, 'right', { basedOn: 1 })).rejects.toMatchObject(conflict);
    await table.set(0, 1, 'free', { basedOn: 1 });
    expect((await table.rows())[0]).toEqual(['theirs', 'free']);
  });

  test('of two writers of one cell at the same moment, one wins', async () => {
    const table = await newTable();
    const values = ['one', 'other'];
    const results = await Promise.allSettled(
      [table, table.as(elsewhere)].map((writer, index) => writer.set(0, 0, values[index], { basedOn: 1 })),
    );
    expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['conflict']);
    const winner = results.findIndex(({ status }) => status === 'fulfilled');
    expect(await table.cell(0, 0)).toMatchObject({ value: values[winner], version: 2 });
  });

  test('a write based on a version that does not exist is refused', async () => {
    const table = await newTable();
    const runId = await table.propose([[{ row: 0, after: 'y' }]]);
    const future = { basedOn: 2 };
    const invalid = { code: 'invalid' };
    await expect(table.set(0, 0, 'y', future)).rejects.toMatchObject(invalid);
    await expect(table.label(0, [RIGHT, RIGHT], future)).rejects.toMatchObject(invalid);
    await expect(table.decide('accept', runId, 0, future)).rejects.toMatchObject(invalid);
  });
});

test.each([
  ['an edit', 1, (table, key) => table.set(1, 1, 'new', key)],
  ['a second label', 2, (table, key) => table.label(1, [RIGHT, { kind: 'wrong' }], key)],
  ['a review', 1, (table, key, runId) => table.decide('accept', runId, 0, key)],
  ['an undo', 1, (table, key) => table.undo(undefined, key)],
])('%s sent again with its key, at once or later, gets the first answer', async (_, added, send) => {
  const table = await newTable();
  await table.label(1, [RIGHT, RIGHT]);
  const runId = await table.propose([[{ row: 0, after: 'y' }]]);
  const key = { idempotencyKey: 'the same key', basedOn: 2 };
  const answers = await Promise.all([table, table, table.as(elsewhere)].map((t) => send(t, key, runId)));
  answers.push(await send(table, key, runId));
  expect(answers).toEqual(Array(4).fill({ version: 2 + added, summary: answers[0].summary }));
  expect(await table.version()).toBe(2 + added);
});

test('a change commits with its follow-up work or not at all', async () => {
  const table = await newTable();
  await table.propose([]);
  await ada.db.$executeRaw`ALTER TABLE "Run" ADD CONSTRAINT broken CHECK (false) NOT VALID`;
  await expect(table.set(0, 0, 'y')).rejects.toThrow('broken');
  await ada.db.$executeRaw`ALTER TABLE "Run" DROP CONSTRAINT broken`;
  expect(await table.cell(0, 0)).toMatchObject({ value: 'x', version: 1, history: [] });
  await table.set(0, 0, 'z');
  expect(await table.cell(0, 0)).toMatchObject({ value: 'z', version: 2 });
  expect(await table.queuedRun('clean')).not.toBeNull();
});

test('more writers than connections wait behind a long write, and readers do not', async () => {
  const rows = Array.from({ length: 30 }, () => ['old']);
  const table = await importRows(ada, [['town'], ...rows]);
  let writes: Promise<{ version: number }>[] = [];
  await withTableLock(elsewhere, table.tableId, async () => {
    const joinLine = vi.spyOn(ada.tableTurns, 'set');
    writes = rows.map((_, row) => table.set(row, 0, 'new', { basedOn: 1 }));
    await expect.poll(() => joinLine.mock.calls.length).toBe(rows.length);
    expect(await getTable(ada, table)).toMatchObject({ version: 1 });
  });
  const versions = (await Promise.all(writes)).map(({ version }) => version);
  expect(versions.sort((a, b) => a - b)).toEqual(rows.map((_, row) => row + 2));
  expect(await table.rows()).toEqual(rows.map(() => ['new']));
});
