import { buffer } from 'node:stream/consumers';
import { verifyPack } from '@emend/audit';
import { alterPack, editLines, jsonLines, sha256Of, unpack } from '@emend/audit/testing';
import { randomRows, randomStep } from '@emend/recipe/testing';
import { seededRandom } from '@emend/table';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../platform/refusal';
import { Cache } from '../../platform/services/cache';
import { setUpFile, takeStep } from '../../testing';
import { reopened } from '../../testing/test-steps';
import * as useCases from '../../use-cases';
import {
  csvOf,
  exported,
  exportedCsv,
  exportedRows,
  freeze,
  importText,
  packOf,
  reloadText,
} from './testing/files';

const { ada } = await setUpFile();

const FILE = 'id,name,tags\n1,Jonh Smith,a;b\n2,Ann Lee,c\n3,Bo Dam,\n';
const SPLIT = {
  kind: 'split',
  column: 'name',
  by: { kind: 'separator', separator: ' ' },
  into: ['first', 'last'],
};
const DROP_BLANK = { kind: 'removeRows', where: [{ kind: 'blank', column: 'tags' }] };

const verify = (pack: Uint8Array, expect?: string) => verifyPack(new Blob([pack]), { expect });

describe('a corrected name that is then split, in a table that loses a row', async () => {
  const table = await importText(ada, FILE);
  const [{ person, tableId }, cy] = [table, await table.join('Cy', 'curator')];
  await cy.set(0, 1, 'John Smith');
  await takeStep(table, SPLIT);
  await takeStep(table, DROP_BLANK);
  await takeStep(table, { kind: 'rename', column: 'tags', to: 'labels' });
  const release = await freeze(table);
  const pack = await packOf(table, release);

  test('the pack verifies, with a line for each cell that the step changed, and the repair still its author’s', async () => {
    await verify(pack, release.fingerprint);
    const entries = await unpack(pack);
    expect(`${entries['released.csv']}`).toBe('id,first,last,labels\n1,John,Smith,a;b\n2,Ann,Lee,c\n');
    expect(JSON.parse(`${entries['manifest.json']}`)).toMatchObject({
      formatVersion: 3,
      release: { changedCount: 4 },
    });
    const lines = jsonLines(entries['changes.jsonl']).filter(({ version }) => version === 3);
    expect(lines.map(({ kind, after }) => `${kind} ${after}`)).toEqual([
      ...['Jonh', 'Ann', 'Bo', 'Smith', 'Lee', 'Dam'].map((value) => `reshaped ${value}`),
      'applied John',
      'confirmed Smith',
    ]);
    expect(lines[6]).toMatchObject({ by: 'Cy', before: 'Jonh', approvals: [{ by: 'Cy' }] });
  });

  test.each([
    [
      'steps/3-1.json',
      (text) => text.replace('"separator": " "', '"separator": "n"'),
      '"imported" is "Jonh", but the replay gives "Jo"',
    ],
    [
      'steps/3-1.json',
      (text) => text.replace('"last"', '"family"'),
      'but its steps give {"column":5,"header":"family"}',
    ],
    [
      'steps/3-1.json',
      (text) => text.replace('"version": 3', '"version": 2'),
      'no step that was then in force',
    ],
    [
      'steps/4-2.json',
      (text) => text.replace('"kind": "blank"', '"kind": "blank", "exclude": true'),
      'or its steps and plans',
    ],
    ['layouts/4-2.plan', (text) => `${text}x`, 'plan is damaged'],
    ['layouts/4.rows.txt', () => '2\n1\n', 'the replay has version 4, reshaped in row 2'],
    ['layouts.jsonl', editLines((lines) => lines.splice(0, 1)), 'no layout for version 3'],
    [
      'changes.jsonl',
      editLines((lines) => lines.splice(2, 1)),
      'the replay has version 3, reshaped in row 2',
    ],
  ])('a change to %s is caught', async (name, edit, message) => {
    await expect(verify(await alterPack(pack, { [name]: edit }))).rejects.toThrow(message);
  });

  test('the changes export names who repaired a cell, or else the step', async () => {
    const lines = await exportedRows(table, { content: 'changes' });
    const why = 'Split “name” at a space into “first” and “last”';
    expect(
      lines.slice(1).map(([row, column, was, is, who, , , by]) => [row, column, was, is, who, by]),
    ).toEqual([
      ['1', 'first', '', 'John', 'Cy', 'Cy'],
      ['1', 'last', '', 'Smith', person.actor.name, ''],
      ['2', 'first', '', 'Ann', person.actor.name, ''],
      ['2', 'last', '', 'Lee', person.actor.name, ''],
    ]);
    expect(lines[2][6]).toBe(why);
  });

  test('History compares versions across the steps, and lists a step’s cells', async () => {
    expect(
      await useCases.compareVersions(person, { tableId, from: 1, to: 5, show: 'removed' }),
    ).toMatchObject({
      changedCount: 4,
      addedColumns: ['first', 'last'],
      removedColumns: ['name'],
      renamedColumns: [{ from: 'tags', to: 'labels' }],
      titles: ['id', 'name', 'tags'],
      rows: [{ row: 2, values: ['3', 'Bo Dam', ''] }],
    });
    const { total, cells } = await useCases.listChangesetCells(person, { tableId, version: 3, limit: 1 });
    expect([total, cells]).toMatchObject([
      6,
      [{ columnTitle: 'first', kind: 'reshaped', before: '', after: 'John' }],
    ]);
  });
});

test('a step on a hidden column tells nothing in History or in an export', async () => {
  const table = await importText(ada, FILE);
  const vic = await table.join('Vic', 'validator');
  await takeStep(table, {
    kind: 'formula',
    column: 'id',
    formula: 'IF([name] = "Ann Lee", 1, 0)',
    into: 'isAnn',
  });
  await takeStep(table, SPLIT);
  await table.undo(3);
  await useCases.setColumn(table.person, {
    tableId: table.tableId,
    columnId: table.columnIds[1],
    isProtected: false,
    hiddenFrom: ['validator'],
  });
  const { person, tableId } = vic;
  const seen = [
    await useCases.listChangesets(person, { tableId }),
    await useCases.compareVersions(person, { tableId, from: 1, to: 3 }),
    ...(await Promise.all(
      [2, 3, 4].map((version) => useCases.listChangesetCells(person, { tableId, version })),
    )),
    ...(await Promise.all(
      [2, 3].flatMap((at) => ['table', 'changes'].map((content) => exportedCsv(vic, { at, content }))),
    )),
  ];
  expect(JSON.stringify(seen)).not.toMatch(/Ann|Smith|first|“name”/);
});

test('rows that were set aside go back only while the table has its file’s shape', async () => {
  const table = await importText(ada, `${FILE}4,Cy Orr,d,more\n`);
  await takeStep(table, { kind: 'fillDown', columns: ['tags'] });
  expect(await exportedCsv(table, { format: 'original' })).toContain('3,Bo Dam,c\n4,Cy Orr,d,more\n');
  await verify(await packOf(table, await freeze(table)));
  const step = { kind: 'removeColumns', columns: ['name'] };
  const { notes } = await useCases.previewStep(table.person, { tableId: table.tableId, basedOn: 2, step });
  expect(notes).toEqual([expect.stringContaining('set aside')]);
  await takeStep(table, step);
  expect(await exportedCsv(table, { format: 'original' })).toBe('id,tags\n1,a;b\n2,c\n3,c\n');
  await verify(await packOf(table, await freeze(table, 'June')));
});

/** Edits, labels, verdicts, steps, loads of each mode, undos and redos. */
async function playRandomly(table, validator, random: () => number, count: number) {
  const below = (limit: number) => Math.floor(random() * limit);
  const { person, tableId } = table;
  const moves = {
    async edit({ columns, version: basedOn }) {
      const cell = { columnId: columns[below(columns.length)].id, basedOn };
      await table.set(below(7), 0, ['a;b', 'b a', '2', ''][below(4)], cell);
    },
    step: ({ columns }) =>
      takeStep(
        table,
        randomStep(
          random,
          columns.map(({ title }) => title),
        ),
      ),
    label: ({ columns }) =>
      table.label(
        below(7),
        columns.map(() => (below(3) ? { kind: 'right' } : { kind: 'corrected', value: 'b;a' })),
      ),
    async judge() {
      const [now, orderBy] = [
        await reopened(validator),
        [{ version: 'asc' }, { columnId: 'asc' }, { row: 'asc' }],
      ];
      const where = { columnId: { in: now.columnIds }, kind: 'applied' };
      const writes = await ada.db.decision.findMany({ where, orderBy });
      const [write, answer] = [writes[below(writes.length)], ['accept', 'sendBack', 'overturn'][below(3)]];
      if (write) await now.judge(write.row, now.columnIds.indexOf(write.columnId), answer);
    },
    undo: ({ version }) => table.undo(Math.max(2, version - below(4))),
    load() {
      const mode = ['replace', 'append', 'update'][below(3)];
      const first = mode === 'append' ? 10 * below(1000) : below(3);
      const rows = randomRows(random, 2, 4).map((row, at) => [`k${first + at}`, ...row]);
      const mapping = table.columnIds.with(
        2,
        [table.columnIds[2], table.columnIds[2], 'none', 'new'][below(4)],
      );
      return reloadText(table, `${csvOf([['id', `x${below(2)}`, 'y'], ...rows])}set,aside,for,width\n`, {
        mode,
        mapping,
      });
    },
  };
  for (let played = 0; played < count; played++) {
    const move = 'edit edit label judge step step step undo undo load'.split(' ')[below(10)];
    // Such as a cell in a row that has left, or the undo of a step that another needs.
    await moves[move](await useCases.getTable(person, { tableId })).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }
}

const [FIRST_SEED, SEEDS] = [Number(process.env.EMEND_MODEL_SEED ?? 1), Number(process.env.EMEND_SEEDS ?? 4)];

test.each(Array.from({ length: SEEDS }, (_, at) => FIRST_SEED + at))(
  'the packs of random history %i verify, and later work changes no export',
  async (seed) => {
    const random = seededRandom(seed);
    const rows = randomRows(random, 2, 5).map((row, at) => [`k${at}`, ...row]);
    const table = await importText(ada, csvOf([['id', 'x', 'y'], ...rows]));
    const exportsOf = (table, { releaseId }) =>
      Promise.all([
        packOf(table, { releaseId }),
        ...['table', 'changes', 'unresolved'].map((content) => exportedCsv(table, { releaseId, content })),
        ...['original', 'xlsx'].map(async (format) =>
          buffer((await exported(table, { releaseId, format })).file),
        ),
      ]);
    const validator = await table.join('Vic', 'validator');
    await playRandomly(table, validator, random, 10);
    const early = await freeze(table, 'Early');
    const before = await exportsOf(table, early);
    await verify(before[0], early.fingerprint);
    await playRandomly(table, validator, random, 12);
    expect(await exportsOf(table.as({ ...table.person, cache: new Cache() }), early)).toEqual(before);
    const late = await freeze(table, 'Late');
    await verify(await packOf(table, late), late.fingerprint);
    expect(sha256Of(await exportedCsv(table))).toBe(late.sha256);
    expect(await exportedRows(table, { content: 'changes' })).toHaveLength(1 + late.changedCount);
  },
);

test('an edit that is undone while its step is off stays undone when the step is on again', async () => {
  const table = await importText(ada, FILE);
  async function loadWithStep(isOff: boolean) {
    const [{ id: stepId }] = (await useCases.getRecipe(ada, table)).steps;
    await useCases.changeRecipeStep(ada, { ...(await table.write()), stepId, isOff });
    await reloadText(table, FILE);
    return (await table.rows())[0].join();
  }
  const { version } = await table.set(0, 1, 'John Smith');
  await takeStep(table, SPLIT);
  expect(await loadWithStep(true)).toBe('1,John Smith,a;b');
  await table.undo(version);
  expect(await loadWithStep(false)).toBe('1,Jonh,Smith,a;b');
  const release = await freeze(table);
  await verify(await packOf(table, release), release.fingerprint);
});
