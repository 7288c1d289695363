import { randomUUID } from 'node:crypto';
import { verifyPack } from '@emend/audit';
import { alterPack, editLines, jsonLines, sha256Of, unpack } from '@emend/audit/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../platform/refusal';
import { Cache } from '../../platform/services/cache';
import { setUpFile } from '../../testing';
import * as useCases from '../../use-cases';
import { csvOf, exportedCsv, freeze, importText, packOf, reloadText } from './testing/files';

const { ada } = await setUpFile();

const FIRST = [
  ['id', 'x', 'y'],
  ['k0', 'a', ''],
  ['k1', '', 'b'],
  ['k2', 'a', '\0'],
];

const [row, column] = [fc.nat(2), fc.integer({ min: 1, max: 2 })];
const value = fc.constantFrom('a', 'b', '', 'two\n"lines"');
const step = (kind, fields, weight = 1) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
});
const anyStep = fc.oneof(
  step('set', { row: fc.nat(3), column, value }, 4),
  step('label', { row, value }),
  step('review', { column, verdict: fc.constantFrom('accept', 'accept', 'reject') }),
  step('judge', { pick: fc.nat(), answer: fc.constantFrom('accept', 'sendBack', 'overturn') }, 3),
  step('link', { row, answer: fc.constantFrom('same', 'same', 'different') }, 2),
  step('takeBack', {}),
  step('undo', { back: fc.nat(5) }, 3),
  step(
    'reload',
    {
      keys: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 2 }),
      changed: fc.nat(5),
      shape: fc.constantFrom('same', 'same', 'narrower', 'wider'),
    },
    2,
  ),
);

const steps = {
  set: ({ table }, { row, column, value }) => table.set(row, column, value),
  label: ({ table }, { row, value }) =>
    table.label(row, [{ kind: 'right' }, { kind: 'corrected', value }, { kind: 'wrong' }]),
  async review({ table }, { column, verdict }) {
    const proposals = [0, 1, 2].map((row) => ({ row, after: 'p' }));
    const { tableId, person } = table;
    const columnIds = (await useCases.getTable(person, { tableId })).columns.map(({ id }) => id);
    const wide = Object.assign(table.as(person), { columnIds });
    await wide.decide(verdict, await wide.propose([[], proposals, proposals]), column);
  },
  async judge({ table, vic }, { pick, answer }) {
    const writes = await ada.db.decision.findMany({
      where: { tableId: table.tableId, kind: 'applied' },
      orderBy: [{ version: 'asc' }, { columnId: 'asc' }, { row: 'asc' }],
    });
    const write = writes[pick % writes.length];
    if (write) await vic.judge(write.row, table.columnIds.indexOf(write.columnId), answer);
  },
  link: ({ table: { person, tableId } }, { row, answer }) =>
    useCases.answerPair(person, {
      tableId,
      rows: [row, (row + 1) % 3],
      answer,
      idempotencyKey: randomUUID(),
    }),
  async takeBack({ table: { person, tableId } }) {
    const factor = await ada.db.factor.findFirst({ where: { tableId, key: 'duplicates' } });
    if (factor) await useCases.undoSource(person, { factorId: factor.id, idempotencyKey: randomUUID() });
  },
  undo: async ({ table }, { back }) => table.undo(Math.max(2, (await table.version()) - back)),
  reload({ table }, { keys, changed, shape }) {
    const rows = keys.map((key) => {
      const [, x, y] = FIRST[key + 1] ?? ['', 'n', ''];
      return [`k${key}`, key === changed ? 'b' : x, y];
    });
    const [id, x, y] = table.columnIds;
    const mapping = { same: [id, x, y], narrower: [id, x, 'none'], wider: [id, x, 'new'] }[shape];
    return reloadText(table, `${csvOf([['id', `x${changed}`, 'y'], ...rows])}set,aside,for,width\n`, {
      mapping,
    });
  },
};

/** Has every kind of change, which few random histories do. Undoing an undo is a redo. */
const EVERY_KIND = [
  { kind: 'link', row: 0, answer: 'same' },
  { kind: 'set', row: 0, column: 1, value: 'b' },
  { kind: 'set', row: 1, column: 2, value: 'b' },
  { kind: 'judge', pick: 0, answer: 'accept' },
  { kind: 'link', row: 0, answer: 'different' },
  { kind: 'set', row: 2, column: 1, value: 'b' },
  { kind: 'judge', pick: 3, answer: 'overturn' },
  { kind: 'undo', back: 0 },
  { kind: 'undo', back: 0 },
  { kind: 'undo', back: 0 },
  { kind: 'judge', pick: 3, answer: 'sendBack' },
  { kind: 'review', column: 2, verdict: 'accept' },
  { kind: 'reload', keys: [2, 0, 1], changed: 0, shape: 'same' },
  { kind: 'undo', back: 0 },
  { kind: 'reload', keys: [3, 0, 2], changed: 5, shape: 'wider' },
  { kind: 'label', row: 0, value: 'b' },
  { kind: 'undo', back: 1 },
];
const REDONE_FILE = [...EVERY_KIND, { kind: 'undo', back: 0 }];

const exportsOf = (table, { releaseId }) =>
  Promise.all([
    ...['table', 'changes', 'unresolved'].map((content) => exportedCsv(table, { releaseId, content })),
    packOf(table, { releaseId }),
  ]);

test('the packs of any history verify, later work changes no export, and no altered change passes', async () => {
  const kindsSeen = new Set();
  const history = fc.array(anyStep, { minLength: 16, maxLength: 16 });
  const property = fc.asyncProperty(history, fc.nat(), async (history, pick) => {
    const table = await importText(ada, csvOf(FIRST));
    const team = { table, vic: await table.join('Vic', 'validator') };
    const play = async (some) => {
      for (const step of some) {
        // Such as a cell in a row that has left, or a change that is already undone.
        await steps[step.kind](team, step).catch((error) => expect(error).toBeInstanceOf(Refusal));
      }
    };
    await play(history.slice(0, 9));
    const early = await freeze(table, 'Early');
    const before = await exportsOf(table, early);
    await play(history.slice(9));
    expect(await exportsOf(table.as({ ...table.person, cache: new Cache() }), early)).toEqual(before);

    const late = await freeze(table, 'Late');
    const pack = await packOf(table, late);
    await verifyPack(new Blob([before[3]]), { expect: early.fingerprint });
    await verifyPack(new Blob([pack]), { expect: late.fingerprint });
    expect(sha256Of(await exportedCsv(table))).toBe(late.sha256);

    const changes = jsonLines((await unpack(pack))['changes.jsonl']);
    for (const { kind } of changes) kindsSeen.add(kind);
    if (changes.length > 0) {
      const field = ['before', 'after', 'why'][pick % 3];
      const alter = editLines((lines) => (lines[pick % lines.length][field] += '!'));
      const altered = await alterPack(pack, { 'changes.jsonl': alter });
      await expect(verifyPack(new Blob([altered]))).rejects.toThrow('changes.jsonl');
    }
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: 4,
    examples: [
      [EVERY_KIND, 1],
      [REDONE_FILE, 2],
    ],
    endOnFailure: true,
  });
  expect([...kindsSeen].sort()).toEqual([
    'applied',
    'carried',
    'confirmed',
    'lapsed',
    'overturned',
    'redone',
    'returned',
    'undone',
    'withdrawn',
  ]);
});
