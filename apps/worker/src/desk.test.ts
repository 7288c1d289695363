import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { inlineScheduler } from '@emend/engine';
import { tableFromRows } from '@emend/table';
import { expect, test, vi } from 'vitest';
import { keptDesks } from './desk';
import { digestOf } from './digest';

const table = tableFromRows(['a', 'b'], [['x', 'y']]);
const KEPT_BYTES = 100_000;

function desks() {
  const openDesk = keptDesks(inlineScheduler, KEPT_BYTES);
  const readColumn = vi.fn((position) => table.columns[position]);
  const request = { header: table.header, present: Uint8Array.of(1), departed: [], readColumn };
  return { readColumn, open: (scope: string) => openDesk({ ...request, scope }) };
}

test('reads each column once, and only when it is needed', async () => {
  const { readColumn, open } = desks();
  expect((await open('one').read([1])).columns.map(({ values }) => values)).toEqual([[''], ['y']]);
  expect(await open('one').read()).toEqual(table);
  expect(readColumn.mock.calls).toEqual([[1], [0]]);
});

test('lets go of the oldest work once there is too much, but never of the newest or of what a run holds', async () => {
  setFlagsFromString('--expose-gc');
  const { open } = desks();
  const done = [];
  async function use(scope: string, bytes: number) {
    await open(scope).keep('work', async () => done.push(scope) && new Uint8Array(bytes));
    await setImmediate();
    runInNewContext('gc')();
  }
  for (const scope of ['a', 'b', 'a', 'c', 'a', 'b']) await use(scope, 0.4 * KEPT_BYTES);
  expect(done.splice(0)).toEqual(['a', 'b', 'c', 'b']);
  const held = open('a');
  for (const scope of ['huge', 'huge', 'a', 'b']) await use(scope, 2 * KEPT_BYTES);
  expect(done).toEqual(['huge', 'b']);
  expect(held.rows.count).toBe(1);
});

test('a digest tells apart what JSON would not, and nothing else', () => {
  const unlike = [
    null,
    Number.NaN,
    Infinity,
    new Map(),
    new Map([[1, 2]]),
    new Set([1]),
    Uint32Array.of(1),
    Uint32Array.of(2),
    '\ud800',
    '\ud801',
  ];
  expect(new Set(unlike.map((value) => digestOf(value))).size).toBe(unlike.length);
  const twice = { a: 1 };
  expect(digestOf([twice, twice], Uint8Array.of(1, 2).subarray(1))).toBe(
    digestOf([{ a: 1 }, { a: 1 }], Uint8Array.of(2)),
  );
});
