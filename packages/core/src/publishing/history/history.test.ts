import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import { compareVersions, listChangesetCells, listChangesets } from '../../use-cases';

const { ada } = await setUpFile();

const HEADER = ['Id', 'Town', 'Pay'];
const STAFF = [HEADER, ['1', 'Hul', '10'], ['2', 'Yrk', '20'], ['3', 'Ely', '30']];

const changesOf = ({ cells }) =>
  cells.map(({ columnTitle, row, before, after }) => `${columnTitle}/${row}: ${before} → ${after}`);

test('the history is filtered by person and kind, and says why and how many cells', async () => {
  const table = await importRows(ada, STAFF);
  const cy = await table.join('Cy', 'curator');
  await table.set(0, 1, 'Hull');
  await cy.set(1, 1, 'York', { note: 'From the map' });
  await cy.label(2, [{ kind: 'right' }, { kind: 'right' }, { kind: 'corrected', value: '33' }]);
  const list = (more) => listChangesets(cy.person, { tableId: table.tableId, ...more });
  const { changesets, people } = await list();
  expect(changesets.map(({ cellCount, canUndo }) => [cellCount, canUndo])).toEqual([
    [3, true],
    [1, true],
    [1, false],
    [0, false],
  ]);
  expect(people.map(({ name }) => name)).toEqual(['Ada', 'Cy']);
  expect(await list({ authorId: cy.person.actor.id, kind: 'edit' })).toMatchObject({
    changesets: [{ version: 3, author: 'Cy', note: 'From the map' }],
    next: null,
  });
});

test('a filtered history is paged to its end', async () => {
  const { tableId } = await importRows(ada, STAFF);
  const versions = Array.from({ length: 201 }, (_, place) => place + 2);
  await ada.db.changeset.createMany({
    data: versions.map((version) => ({
      tableId,
      version,
      kind: version % 2 ? 'report' : 'edit',
      authorId: ada.actor.id,
      role: 'admin',
      summary: '',
      basedOn: 1,
      idempotencyKey: `${version}`,
    })),
  });
  await ada.db.table.update({ where: { id: tableId }, data: { version: 202 } });
  expect((await listChangesets(ada, { tableId, kind: 'report' })).next).toBeNull();
  const { next } = await listChangesets(ada, { tableId, kind: 'edit' });
  expect(await listChangesets(ada, { tableId, kind: 'edit', before: next })).toMatchObject({
    changesets: [{ version: 2 }],
    next: null,
  });
});

test('a changeset’s cells show what it did then, whatever has happened since', async () => {
  const table = await importRows(ada, STAFF);
  const runId = await table.propose([[], ['Hull', 'York'].map((after, row) => ({ row, after }))]);
  const { version } = await table.decide('accept', runId, 1);
  await table.set(0, 1, 'Leeds');
  const undo = await table.undo(version);
  const cellsOf = (version, more) => listChangesetCells(ada, { tableId: table.tableId, version, ...more });
  expect(changesOf(await cellsOf(version))).toEqual(['Town/0: Hul → Hull', 'Town/1: Yrk → York']);
  expect(changesOf(await cellsOf(undo.version))).toEqual(['Town/0: Leeds → null', 'Town/1: York → Yrk']);
  const { next } = await cellsOf(version, { limit: 1 });
  expect(await cellsOf(version, { after: next })).toMatchObject({
    total: 2,
    cells: [{ row: 1 }],
    next: null,
  });
  await expect(cellsOf(99)).rejects.toThrow('That version of the table does not exist.');
});

test('two versions are compared by cell and by row, in either order and a page at a time', async () => {
  const table = await importRows(ada, STAFF);
  await table.set(0, 1, 'Hull');
  const { version } = await table.reload([HEADER, ['4', 'Rye', '40'], ['2', 'York', '21'], STAFF[1]]);
  const compare = (more) => compareVersions(ada, { tableId: table.tableId, from: 1, to: version, ...more });
  const all = await compare();
  expect(all).toMatchObject({ changedCount: 3, addedCount: 1, removedCount: 1 });
  expect(all.columns.map(({ changedCount }) => changedCount)).toEqual([0, 2, 1]);
  expect(changesOf(all)).toEqual(['Town/0: Hul → Hull', 'Town/1: Yrk → York', 'Pay/1: 20 → 21']);
  expect(changesOf(await compare({ offset: 1, limit: 2 }))).toEqual(changesOf(all).slice(1));
  expect(await compare({ columnId: table.columnIds[2] })).toMatchObject({
    total: 1,
    cells: [{ after: '21' }],
  });
  expect((await compare({ show: 'added' })).rows).toEqual([{ row: 3, values: ['4', 'Rye', '40'] }]);
  expect((await compare({ show: 'removed' })).rows).toEqual([{ row: 2, values: STAFF[3] }]);
  expect((await compare({ from: version, to: 1, show: 'added' })).rows).toEqual([
    { row: 2, values: STAFF[3] },
  ]);
  await expect(compare({ from: 0 })).rejects.toThrow('That version of the table does not exist.');
});

test('a change at the end of a long value is in sight', async () => {
  const start = '🙂'.repeat(500);
  const table = await importRows(ada, [['Text'], [`${start}.a`]]);
  await table.set(0, 0, `${start}.b`);
  const [{ before, after }] = (await compareVersions(ada, { tableId: table.tableId, from: 1, to: 2 })).cells;
  expect([before, after]).toEqual(['a', 'b'].map((end) => `…${'🙂'.repeat(9)}.${end}`));
});

test('a hidden column is in no count, list or comparison', async () => {
  const table = await importRows(ada, STAFF);
  const { person: rae } = await table.join('Rae', 'dataUser');
  const { tableId } = table;
  const { version } = await table.label(0, [
    { kind: 'right' },
    { kind: 'right' },
    { kind: 'corrected', value: '11' },
  ]);
  await table.setColumn(2, { hiddenFrom: ['dataUser'] });
  expect((await listChangesets(rae, { tableId, kind: 'label' })).changesets[0].cellCount).toBe(2);
  expect(await listChangesetCells(rae, { tableId, version })).toMatchObject({ total: 2, cells: [{}, {}] });
  const versions = { tableId, from: 1, to: version };
  expect(await compareVersions(rae, versions)).toMatchObject({ changedCount: 0, columns: [{}, {}] });
  await expect(compareVersions(rae, { ...versions, columnId: table.columnIds[2] })).rejects.toThrow(
    'no such column',
  );
});
