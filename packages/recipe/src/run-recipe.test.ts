import { seededRandom, tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { applyStep, planStep } from './apply-step';
import { columnsRead, columnsWritten, mapColumns } from './columns';
import { describeStep } from './describe-step';
import { packPlan, unpackPlan } from './plan';
import { readRecipe, writeRecipe } from './recipe-file';
import { runRecipe } from './run-recipe';
import { sheetOf, tableOf, titlesOf } from './sheet';
import * as kinds from './steps/kinds';
import { randomRows, randomStep, randomSteps } from './testing/random-steps';
import { rowsOf, runSteps } from './testing/run-steps';
import { slowStep } from './testing/slow-step';

const HEADER = ['a', 'b', '', 'b'];

function randomCase(seed: number, header = HEADER) {
  const random = seededRandom(seed);
  return { random, lines: [header, ...randomRows(random, header.length, seed % 14)] };
}

test('steps do what their slow, obvious versions do', async () => {
  const simple = Object.keys(kinds).filter((kind) => !['convert', 'style', 'formula'].includes(kind));
  for (let seed = 0; seed < 600; seed++) {
    const { random, lines } = randomCase(seed);
    const steps = randomSteps(random, HEADER, 3, simple);
    const expected = steps.reduce((before, step) => slowStep(step, before), lines);
    expect((await runSteps(steps, lines)).lines, JSON.stringify({ seed, steps })).toEqual(expected);
  }
});

test('in chunks of any size, the rows, counts and failures are those of the whole', async () => {
  for (let seed = 0; seed < 300; seed++) {
    const { random, lines } = randomCase(seed);
    const steps = randomSteps(random, HEADER, 4);
    const run = async (size?: number) => {
      const { failures, ...rest } = await runSteps(steps, lines, size);
      return { ...rest, failures: failures.map((failure) => JSON.stringify(failure)).sort() };
    };
    expect(await run(1 + (seed % 4)), JSON.stringify({ seed, steps })).toEqual(await run());
  }
});

test('a stored plan gives the same result, fits other values, and leaves alone what the step does not write', async () => {
  for (let seed = 0; seed < 300; seed++) {
    const { random, lines } = randomCase(seed);
    const sheet = sheetOf(tableFromRows(HEADER, lines.slice(1)));
    const step = randomStep(random, HEADER);
    const plan = unpackPlan(packPlan(await planStep(step, sheet)));
    const after = (await applyStep(step, plan, sheet)).sheet;
    expect(rowsOf(tableOf(after))).toEqual((await runSteps([step], lines)).lines.slice(1));

    const other = sheetOf(tableFromRows(HEADER, randomRows(random, HEADER.length, sheet.rowCount)));
    expect((await applyStep(step, plan, other)).sheet.rowCount).toBe(after.rowCount);

    for (const { id, cells } of plan.from ? [] : after.columns)
      if (id < HEADER.length && !columnsWritten(step).includes(titlesOf(sheet.columns)[id]))
        expect(cells).toBe(sheet.columns[id].cells);
  }
});

test('a step follows its columns to other names, and survives a file', async () => {
  const header = ['a', 'b', 'c'];
  const rename = (title: string) => `the [${title}]`;
  for (let seed = 0; seed < 200; seed++) {
    const { random, lines } = randomCase(seed, header);
    const step = randomStep(random, header);
    const moved = mapColumns(step, rename);
    expect(columnsRead(moved)).toEqual(columnsRead(step).map(rename));
    const { steps } = readRecipe(writeRecipe({ steps: [{ title: describeStep(moved), step: moved }] }));
    const result = await runSteps([steps[0].step], lines.with(0, header.map(rename)));
    expect(result.lines.slice(1)).toEqual((await runSteps([step], lines)).lines.slice(1));
  }
});

test('it reports what each step did, by the rows of the input', async () => {
  const { inputRows, reports, failures } = await runSteps(
    [
      { kind: 'splitRows', column: 'n', separator: ';' },
      { kind: 'formula', column: 'n', formula: '[n] * 2' },
      { kind: 'addRow', cells: [] },
    ],
    [['n'], ['1;2'], ['x'], ['0']],
    2,
  );
  expect(inputRows).toEqual([0, 0, 1, 2, -1]);
  expect(reports).toEqual([
    { rowsBefore: 3, rowsAfter: 4, changedCount: 2, failureCount: 0 },
    { rowsBefore: 4, rowsAfter: 4, changedCount: 2, failureCount: 1 },
    { rowsBefore: 4, rowsAfter: 5, changedCount: 0, failureCount: 0 },
  ]);
  expect(failures).toMatchObject([{ step: 1, inputRow: 1, columnId: 0, column: 'n', value: 'x' }]);
});

test('a missing column stops it before it reads, and names the step', () => {
  const steps = [
    { kind: 'rename', column: 'a', to: 'b' },
    { kind: 'fillDown', columns: ['a'] },
  ];
  expect(() => runRecipe(steps, ['a'], [])).toThrow(
    expect.objectContaining({ message: 'There is no column “a”.', step: 1 }),
  );
});

test('it gives out each chunk before it takes the next', async () => {
  let taken = 0;
  function* tables() {
    while (true)
      yield tableFromRows(
        ['a', 'b'],
        [
          [`${taken++}`, 'x'],
          ['', 'y'],
        ],
      );
  }
  const steps = [
    { kind: 'fillDown', columns: ['a'] },
    { kind: 'joinRows', column: 'b', separator: ';' },
    { kind: 'addRow', cells: [] },
  ];
  for await (const chunk of runRecipe(steps, ['a', 'b'], tables()).chunks) {
    expect(rowsOf(chunk)).toEqual([[`${taken - 2}`, 'x;y']]);
    if (taken > 4) break;
  }
  expect(taken).toBe(5);
});
