import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { applyStep, planStep } from '../apply-step';
import { sourcesOf } from '../columns';
import { describeStep } from '../describe-step';
import { packPlan, unpackPlan } from '../plan';
import { stepSchema } from '../schema';
import { sheetOf, tableOf } from '../sheet';
import { rowsOf, runSteps } from '../testing/run-steps';

const linesOf = (...lines: string[]) => lines.map((line) => line.split('|'));
const sheetFrom = (...lines: string[]) =>
  sheetOf(tableFromRows(linesOf(lines[0])[0], linesOf(...lines.slice(1))));

/** The lines after a step, with each failure's reason after its row. */
async function after(step: object, ...lines: string[]) {
  const { lines: result, inputRows, failures } = await runSteps([step], linesOf(...lines));
  const reasons = (at: number) =>
    failures.flatMap(({ inputRow, reason }) => (inputRow === inputRows[at - 1] ? reason : []));
  return result.map((line, at) => [line.join('|'), ...reasons(at)].join(' ! '));
}

test('a split loses nothing: the last column takes the rest, and a value that does not fit stays whole', async () => {
  const split = (by: object) => ({ kind: 'split', column: 'a', by, into: ['x', 'y'] });
  expect(await after(split({ kind: 'separator', separator: ',' }), 'a', 'Lee, Ann, Dr', 'Bo')).toEqual([
    'x|y',
    'Lee|Ann, Dr',
    'Bo|',
  ]);
  expect(
    await after(split({ kind: 'pattern', pattern: '(\\d+)(kg)' }), 'a', '5kg', 'none', 'about 5kg'),
  ).toEqual([
    'x|y',
    '5|kg',
    'none| ! This does not match the pattern.',
    'about 5kg| ! The pattern does not cover “about”, which would be lost.',
  ]);
});

test.each([
  ['date', '2024-12-31', '25/12/2024', ['05/06/2024', '3 Feb 2024', ''], ['2024-06-05', '2024-02-03', '']],
  [
    'date',
    '2024-12-31',
    '12/25/2024',
    ['05/06/2024', 'soon'],
    ['2024-05-06', 'soon ! This cannot be read as the type “Date”.'],
  ],
  [
    'date',
    '2024-12-31',
    undefined,
    ['25/12/2024', '05/06/2024'],
    ['2024-12-25', '05/06/2024 ! This can be read in more than one way.'],
  ],
  ['date', '12/31/2024', '25/12/2024', ['05/06/2024'], ['06/05/2024']],
  ['number', '1234.5', '1.234,50', ['1.200', '7,25'], ['1200.0', '7.25']],
  ['number', '1,234.50', undefined, ['1200', '0.125'], ['1,200.00', '0.125']],
  ['truth', 'Yes', undefined, ['true', 'N'], ['Yes', 'No']],
  ['money', '£1,200.00', undefined, ['£5', 'GBP 1200'], ['£5.00', '£1,200.00']],
])('converts to %s like %s, reading like %s', async (type, style, readsLike, values, expected) => {
  expect(await after({ kind: 'convert', column: 'a', type, style, readsLike }, 'a', ...values)).toEqual([
    'a',
    ...expected,
  ]);
});

test('a look-up flags a key with no answer or with two, but not one that is repeated', async () => {
  const rows = linesOf('1|one', '1|one', '2|two', '2|deux', '|blank');
  expect(
    await after({ kind: 'lookUp', keys: ['k'], into: ['v'], table: 'T', rows }, 'k', '1', '2', '3', ''),
  ).toEqual([
    'k|v',
    '1|one',
    '2| ! “T” has different answers for this.',
    '3| ! “T” has no row for this.',
    '|',
  ]);
});

test.each([
  ['sum', ['0.1', '0.2', ''], '0.3'],
  ['sum', ['9007199254740993', '-.25', '+1.00'], '9007199254740993.75'],
  ['sum', ['2', '2'], '4'],
  ['sum', ['0.05', '-0.1'], '-0.05'],
  ['sum', ['1', '£2'], '1 ! Only plain numbers can be added up, and these were “1” and “£2”.'],
  ['highest', ['9', '10', '-11'], '10'],
  ['lowest', ['2024-02-01', '', '2023-12-31'], '2023-12-31'],
  [
    'highest',
    ['£900', '£1,000'],
    '£900 ! Only plain numbers or ISO dates can be compared, and these were “£900” and “£1,000”.',
  ],
  ['commonest', ['', '', '', 'a', 'b', 'b'], 'b'],
  ['first', ['', 'a'], ''],
  ['firstFilled', ['', 'a', 'b'], 'a'],
  ['lastFilled', ['a', 'b', ' '], 'b'],
  ['longest', ['a', 'bb', 'cc'], 'bb'],
  ['list', ['a', '', 'b', 'a'], 'a; b'],
])('merging by %s makes one value of %j', async (otherwise, values, expected) => {
  const lines = values.map((value) => `7|${value}`);
  expect(await after({ kind: 'mergeRows', keys: ['k'], otherwise }, 'k|v', ...lines)).toEqual([
    'k|v',
    `7|${expected}`,
  ]);
});

test('joining flags another column in which the rows differ', async () => {
  const step = { kind: 'joinRows', column: 'v', separator: ';', keys: ['k'] };
  expect(await after(step, 'k|v|w', '1|a|x', '1|b|y', '|c|', '|d|')).toEqual([
    'k|v|w',
    '1|a;b|x ! The joined rows had “x” and “y” here.',
    '|c|',
    '|d|',
  ]);
});

test('a plan made on other values keeps every item of a list', async () => {
  const step = stepSchema.parse({ kind: 'splitRows', column: 'a', separator: ';' });
  const plan = await planStep(step, sheetFrom('a', 'p;q', 'r;s'));
  const { sheet } = await applyStep(step, plan, sheetFrom('a', 'p;q;z', 'r,s'));
  expect(rowsOf(tableOf(sheet)).flat()).toEqual(['p', 'q;z', 'r,s', '']);
});

test('the caller may choose the rows and the groups', async () => {
  const step = stepSchema.parse({ kind: 'mergeRows', keys: ['a'], rules: [{ column: 'a', keep: 'list' }] });
  const before = sheetFrom('a', 'p', 'q', 'r', 's');
  const plan = await planStep(step, before, {
    groups: Int32Array.of(9, -1, 9, 9),
    chosen: Uint8Array.of(1, 1, 1, 0),
  });
  expect(rowsOf(tableOf((await applyStep(step, plan, before)).sheet)).flat()).toEqual(['p; r', 'q', 's']);
});

const blank = [{ kind: 'blank', column: 'b' }];

test.each([
  [{ kind: 'rename', column: 'a', to: 'b' }, 'There is already a column “b”.'],
  [{ kind: 'removeColumns', columns: ['a', 'b'] }, 'A table must keep at least one column.'],
  [{ kind: 'fillDown', columns: ['a', 'a'] }, 'The column “a” is named twice.'],
  [{ kind: 'merge', columns: ['a', 'b'], separator: '', into: 'c' }, 'longer than 100,000 characters'],
  [
    { kind: 'merge', columns: ['a', 'b'], separator: '', into: 'c', where: blank },
    'the other rows would lose',
  ],
  [
    { kind: 'split', column: 'a', by: { kind: 'pattern', pattern: '(' }, into: ['c'] },
    'The pattern cannot be read',
  ],
  [
    { kind: 'split', column: 'a', by: { kind: 'pattern', pattern: '(a)(b)' }, into: ['c'] },
    'This gives 2 parts',
  ],
  [
    {
      kind: 'split',
      column: 'a',
      by: { kind: 'separator', separator: ',' },
      into: Array.from({ length: 500 }, (_, at) => `c${at}`),
    },
    'more than 500 columns',
  ],
  [{ kind: 'convert', column: 'a', type: 'date', style: 'soon' }, 'is not a way to write'],
  [{ kind: 'formula', column: 'a', formula: '1 + NOPE(2)' }, 'wrong at character 5'],
  [{ kind: 'formula', column: 'a', formula: '[c]' }, 'There is no column “c”.'],
])('step %# is refused', async (step, message) => {
  const long = 'x'.repeat(60_000);
  await expect(after(step, 'a|b', `${long}|${long}`)).rejects.toMatchObject({
    name: 'StepError',
    message: expect.stringContaining(message),
  });
});

test('too many rows are refused before they are made', async () => {
  const lines = Array(300).fill('x;'.repeat(40_000));
  await expect(after({ kind: 'splitRows', column: 'a', separator: ';' }, 'a', ...lines)).rejects.toThrow(
    'more than 10,000,000 rows',
  );
});

test('a plan that is cut short, points outside the table or is newer is refused', () => {
  const packed = packPlan({ rowCount: 2, from: Int32Array.of(1) });
  expect(() => unpackPlan(packed.slice(0, -1))).toThrow('damaged');
  expect(() => unpackPlan(packPlan({ rowCount: 2, from: Int32Array.of(2) }))).toThrow('damaged');
  expect(() => unpackPlan(packed.with(0, 2))).toThrow('newer release');
});

test('a written column names the columns that it comes from, and those that chose its rows', () => {
  const formula = stepSchema.parse({
    kind: 'formula',
    column: 'a',
    formula: '[c] & [d]',
    into: 'e',
    where: blank,
  });
  expect(sourcesOf(formula)).toEqual(new Map([['e', ['c', 'd', 'b']]]));
  expect([...sourcesOf({ kind: 'fillDown', columns: ['a', 'c'] }).values()]).toEqual([['a'], ['c']]);
  expect(describeStep(formula)).toBe('Add “e” as “[c] & [d]” where “b” is blank');
});
