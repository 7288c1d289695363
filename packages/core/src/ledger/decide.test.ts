import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { importForTeam, named, settle, setUpFile, startTestJob } from '../testing';
import { answerPair, applyFix, previewFix } from '../use-cases';
import { type Entry, replayCell } from './replay';

const { ada } = await setUpFile();

const values = async (table) => (await table.rows()).flat();
const padded = () => importForTeam(ada, [['Town'], [' Hul'], [' Ly'], [' Bth']]);
const TRIMMED = ['Hul', 'Ly', 'Bth'].map((after, row) => ({ row, after }));

async function trim(table) {
  const request = {
    ...(await table.write()),
    columnId: table.columnIds[0],
    fix: { kind: 'spaces', where: 'ends' } as const,
  };
  await applyFix(table.person, {
    ...request,
    digest: (await previewFix(table.person, { ...request, offset: 0, limit: 10 })).digest,
  });
}
const acceptAll = async (table) => table.decide('accept', await table.propose([TRIMMED]), 0);

describe.each([
  ['a pattern', acceptAll],
  ['a bulk fix', trim],
])('cells that were accepted as %s', (_, accept) => {
  test('are still looked at by a job’s detectors, unlike one that was typed', async () => {
    const table = await padded();
    await accept(table);
    await table.set(2, 0, 'Bth');
    await startTestJob(table, { detectors: named('raha') });
    await settle(table, { raha: [[{ row: 0 }, { row: 2 }]] });
    const statuses = await Promise.all([0, 1, 2].map(async (row) => (await table.cell(row, 0)).status));
    expect(statuses).toEqual(['flagged', 'repaired', 'repaired']);
  });

  test('can be repaired further by a program, but not put back', async () => {
    const table = await padded();
    await accept(table);
    await startTestJob(table, { detectors: named('raha'), repairers: named('baran') });
    const found = [
      [
        { row: 0, after: 'Hull' },
        { row: 1, after: ' Ly' },
      ],
    ];
    await settle(table, { raha: found, baran: found });
    expect(await values(table)).toEqual(['Hull', 'Ly', 'Bth']);
  });
});

test('a proposal that was accepted alone is vouched for, and so is a stored decision with no endorsement', async () => {
  const table = await padded();
  await table.decide('accept', await table.propose([TRIMMED]), 0, { only: [0] });
  await startTestJob(table, { detectors: named('raha') });
  await settle(table, { raha: [[{ row: 0 }]] });
  expect((await table.cell(0, 0)).status).toBe('repaired');
  const stored = { version: 2, kind: 'applied', value: 'b', personId: 'Kim', endorsement: null } as Entry;
  expect(replayCell('a', [stored]).vouch).toBe(stored);
});

describe.each([
  ['confirmed', (table) => table.set(1, 0, 'Hul')],
  ['protected', (table) => table.setColumn(0, { isProtected: true })],
])('a linked row’s %s cell', (_, guard) => {
  async function linked() {
    const table = await importForTeam(ada, [['Town'], ['Hul'], ['Hul']]);
    await answerPair(ada, { ...table, rows: [0, 1], answer: 'same', idempotencyKey: randomUUID() });
    await guard(table);
    return table;
  }

  test('does not take a machine’s value that was accepted for its twin', async () => {
    const table = await linked();
    await table.decide('accept', await table.propose([[{ row: 0, after: 'Hill' }]]), 0);
    expect(await values(table)).toEqual(['Hill', 'Hul']);
  });

  test('takes what a person typed', async () => {
    const table = await linked();
    await table.set(0, 0, 'Hull');
    expect(await values(table)).toEqual(['Hull', 'Hull']);
  });
});
