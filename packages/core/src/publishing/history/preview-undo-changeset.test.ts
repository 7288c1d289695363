import { randomUUID } from 'node:crypto';
import { valueAt } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import { Cache } from '../../platform/services/cache';
import { atVersion, readHead } from '../../platform/table/head';
import { importForTeam, setUpFile } from '../../testing';
import { answerPair, compareVersions, listChangesets, previewUndoChangeset } from '../../use-cases';

const { ada } = await setUpFile();

const HEADER = ['Id', 'Town'];
const TOWNS = [HEADER, ['1', 'a'], ['2', 'a'], ['3', '']];

const previewOf = ({ person, tableId }, version) => previewUndoChangeset(person, { tableId, version });

test('a preview names the later work that keeps a cell, and the later word that lapses', async () => {
  const table = await importForTeam(ada, TOWNS);
  const [cy, jen] = [await table.join('Cy', 'curator'), await table.join('Jen', 'validator')];
  const runId = await table.propose([[], [0, 1, 2].map((row) => ({ row, after: 'b' }))]);
  const { version } = await table.decide('accept', runId, 1);
  await cy.set(0, 1, 'c');
  await jen.judge(2, 1, 'accept');
  expect(await previewOf(table, version)).toMatchObject({
    changedCount: 2,
    keptCount: 1,
    lapsedCount: 1,
    changed: [
      { row: 2, before: 'b', after: '', lapses: { author: 'Jen' } },
      { row: 1, before: 'b', after: 'a', lapses: null },
    ],
    kept: [{ row: 0, value: 'c', by: { author: 'Cy', summary: 'Edited Town in row 1' } }],
  });
});

test('a preview leaves nothing behind, even in the cache, and refuses as the undo would', async () => {
  const table = await importForTeam(ada, TOWNS);
  const { version } = await table.set(0, 1, 'b');
  await ada.db.run.deleteMany({ where: { tableId: table.tableId, state: 'queued' } });
  await previewOf(table, version);
  expect([await table.version(), await table.queuedRun('clean')]).toEqual([version, null]);
  await table.set(1, 1, 'c');
  expect((await table.rows()).map(([, town]) => town)).toEqual(['b', 'c', '']);
  await expect(previewOf(table, 1)).rejects.toThrow('There is nothing to undo.');
});

/** Every cell that is present, read from the database afresh. */
async function cellsAt({ tableId }, version?: number) {
  const head = await readHead(ada.db, tableId);
  const [ids, towns] = await readColumns(
    { ...ada, cache: new Cache() },
    atVersion(head, version ?? head.version),
  );
  const rows = [...ids.present.keys()].filter((row) => ids.present[row]);
  return new Map(rows.map((row) => [row, valueAt(towns.current, row)]));
}

function differences(before: Map<number, string>, after: Map<number, string>) {
  const changed = [...before].filter(([row, value]) => after.has(row) && after.get(row) !== value);
  return {
    changed: changed.map(([row, value]) => ({ row, before: value, after: after.get(row) })),
    changedCount: changed.length,
    addedCount: [...after.keys()].filter((row) => !before.has(row)).length,
    removedCount: [...before.keys()].filter((row) => !after.has(row)).length,
  };
}

const [row, value] = [fc.nat(2), fc.constantFrom('a', 'b', 'c', '')];
const anyStep = fc.oneof(
  { weight: 3, arbitrary: fc.record({ kind: fc.constantFrom('set', 'label'), row, value }) },
  fc.record({ kind: fc.constant('judge'), row, answer: fc.constantFrom('accept', 'overturn', 'sendBack') }),
  fc.record({ kind: fc.constant('link'), row, answer: fc.constantFrom('same', 'same', 'different') }),
  fc.record({ kind: fc.constant('reload'), towns: fc.tuple(value, value), id: fc.constantFrom('3', '4') }),
);

const steps = {
  set: (table, { row, value }) => table.set(row, 1, value),
  label: (table, { row, value }) => table.label(row, [{ kind: 'unsure' }, { kind: 'corrected', value }]),
  judge: (_, { row, answer }, jen) => jen.judge(row, 1, answer),
  link: ({ person, tableId }, { row, answer }) =>
    answerPair(person, { tableId, rows: [row, (row + 1) % 3], answer, idempotencyKey: randomUUID() }),
  reload: (table, { towns, id }) => table.reload([HEADER, ['1', 'a'], ['2', towns[0]], [id, towns[1]]]),
};

test('whatever the history, an undo does what its preview said, and a comparison shows it', async () => {
  const seen = { changedCount: 0, keptCount: 0, lapsedCount: 0, addedCount: 0 };
  const history = fc.array(anyStep, { minLength: 8, maxLength: 10 });
  const picks = fc.array(fc.nat(), { minLength: 5, maxLength: 5 });
  const property = fc.asyncProperty(history, picks, async (history, picks) => {
    const table = await importForTeam(ada, TOWNS);
    const { tableId } = table;
    const jen = await table.join('Jen', 'validator');
    for (const step of history) {
      // Such as work on a row that a file has dropped.
      await steps[step.kind](table, step, jen).catch((error) => expect(error).toBeInstanceOf(Refusal));
    }
    for (const pick of picks) {
      const undoable = (await listChangesets(ada, { tableId })).changesets.filter(({ canUndo }) => canUndo);
      if (undoable.length === 0) break;
      const target = undoable[pick % undoable.length];
      const before = await cellsAt(table);
      const preview = await previewOf(table, target.version);
      const { version } = await table.undo(target.version);
      const after = await cellsAt(table);
      const { changed, ...counts } = differences(before, after);
      expect({ ...preview, changed: preview.changed.toSorted((a, b) => a.row - b.row) }).toMatchObject({
        changed,
        ...counts,
      });
      expect(await compareVersions(ada, { tableId, from: preview.version, to: version })).toMatchObject({
        cells: changed,
        ...counts,
      });
      for (const { row, value, by } of preview.kept) {
        expect([before.get(row), after.get(row)]).toEqual([value, value]);
        expect(by.version).toBeGreaterThan(target.version);
      }
      for (const name in seen) seen[name] += preview[name];
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true });
  for (const name in seen) expect(seen[name], name).toBeGreaterThan(0);
});
