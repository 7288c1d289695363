import { rowAt, seededRandom, tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { runRecipe } from '../run-recipe';
import { stepSchema } from '../schema';
import { learnSteps } from './learn-steps';
import { learnType } from './learn-type';

const by = (key: string, more = {}) => ({ factors: [{ role: 'rule', key, name: '' }], ...more });
const STYLE = by('claim:0:format', { isTidying: true });
const SPACES = by('claim:0:spaces', { isTidying: true });
const [RULE, ALIAS, LABEL] = ['learned:0:1', 'claim:0:abbreviation', 'labelled-value'].map((key) => by(key));

/** A right value, or a value with its repair and where that came from. */
type Cell = string | [before: string, after: string, source: object];

const tableOf = (values: string[]) =>
  tableFromRows(
    ['A'],
    values.map((value) => [value]),
  );
const valuesOf = (cells: Cell[]) => cells.map((cell) => (typeof cell === 'string' ? cell : cell[0]));

async function learn(cells: Cell[], more = {}) {
  const accepted = cells.flatMap((cell, row) =>
    typeof cell === 'string' ? [] : { row, after: cell[1], ...cell[2] },
  );
  const steps = await learnSteps({
    title: 'A',
    column: tableOf(valuesOf(cells)).columns[0],
    accepted,
    ...more,
  });
  return steps.map((step) => stepSchema.parse(step));
}

async function run(steps, values: string[]) {
  const [written, left] = [[], []];
  for await (const chunk of runRecipe(steps, ['A'], [tableOf(values)], ({ value }) => left.push(value))
    .chunks)
    for (let row = 0; row < chunk.rowCount; row++) written.push(...rowAt(chunk, row));
  return { written, left };
}

const DATES: Cell[] = [
  '25/01/2024',
  '13/02/2024',
  ['2024-03-14', '14/03/2024', STYLE],
  ['2024-04-02', '02/04/2024', STYLE],
];
const format = { type: 'date', example: '25/01/2024' };

test('a house style reaches forms that it never met, and leaves what it cannot be sure of', async () => {
  const steps = await learn(DATES, { format });
  expect(steps.map(({ kind }) => kind)).toEqual(['style']);
  expect(await run(steps, ['2025-12-01', ' 3 May 2025', 'soon', 'n/a', ''])).toEqual({
    written: ['01/12/2025', '03/05/2025', 'soon', 'n/a', ''],
    left: ['soon'],
  });
});

test('day and month are read as they were settled, and otherwise left, whatever else the file has', async () => {
  const iso: Cell[] = [
    '2024-01-25',
    ['3 May 2024', '2024-05-03', STYLE],
    ['4 June 2024', '2024-06-04', STYLE],
  ];
  const options = { format: { type: 'date', example: '2024-01-25' } };
  const next = ['03/04/2025', '25/04/2025', '26/04/2025'];
  expect(await run(await learn(iso, options), next)).toMatchObject({ left: ['03/04/2025'] });
  const settled = await learn([...iso, ['05/06/2024', '2024-05-06', STYLE]], options);
  expect((await run(settled, next)).written[0]).toBe('2025-03-04');
});

test('a style leaves the shapes that a person left', async () => {
  const more: Cell[] = [['2024-05-05', '05/05/2024', STYLE], '14 June 2024'];
  expect(await run(await learn([...DATES, ...more], { format }), ['2025-12-01', '15 July 2025'])).toEqual({
    written: ['01/12/2025', '15 July 2025'],
    left: ['15 July 2025'],
  });
});

test('a rule keeps to the shapes in which it damaged nothing', async () => {
  const repairs = ['11', '25', '37'].map((id): Cell => [`x${id}`, id, RULE]);
  const steps = await learn([...repairs, 'xylo', '48']);
  expect((await run(steps, ['x99', 'xenon', 'x5y'])).written).toEqual(['99', 'xenon', 'x5y']);
  const doubted = await learn([...repairs, 'x48']);
  expect((await run(doubted, ['x99', 'x11', 'x48'])).written).toEqual(['x99', '11', 'x48']);
});

test('a rule that was wrong for one shape needs several values of another', async () => {
  const repairs = ["Farmer's", "Farmer's Market", "Old Farmer's Market"].map(
    (name): Cell => [name, name.replace("'", ''), RULE],
  );
  const steps = await learn([...repairs, "The Old Miller's Market"]);
  expect((await run(steps, ["People's Market"])).written).toEqual(["People's Market"]);
});

test('a rule for one unit says nothing of another', async () => {
  const repairs = ['125', '250', '375'].map((grams): Cell => [`3.${grams} kg`, `3${grams}`, RULE]);
  expect((await run(await learn(repairs), ['3.525 lb'])).written).toEqual(['3.525 lb']);
});

test('a rule keeps the zeros that its examples did not have', async () => {
  const repairs = ['613.555', '418.556', '514.557'].map(
    (code): Cell => [code, code.replace(/(.+)\.(.+)/, '($1) $2'), RULE],
  );
  expect((await run(await learn(repairs), ['013.055'])).written).toEqual(['(013) 055']);
});

test('a value that a rule mends is not reported by the style', async () => {
  const marked = ['15', '16', '17'].map((day): Cell => [`${day}/03/2024 (paid)`, `${day}/03/2024`, RULE]);
  const steps = await learn([...DATES, ...marked], { format });
  expect(await run(steps, ['18/04/2025 (paid)'])).toEqual({ written: ['18/04/2025'], left: [] });
});

test('values that follow from themselves are mapped, and stray spaces go from any', async () => {
  const cells: Cell[] = [
    'Leeds',
    ['OUP', 'Oxford University Press', ALIAS],
    ['Lodnon', 'London', LABEL],
    ['York ', 'York', SPACES],
  ];
  expect((await run(await learn(cells), ['OUP', 'Lodnon', ' Bath'])).written).toEqual([
    'Oxford University Press',
    'London',
    'Bath',
  ]);
});

test.each<[string, Cell[]]>([
  ['a dependency', [['Lodnon', 'London', by('joint', { groupColumns: [1] })]]],
  ['a twin', [['Lodnon', 'London', by('joint', { twinRow: 3 })]]],
  ['a shift', [['Leeds', 'York', by('claim:0:shift')]]],
  ['a reference table', [['Lodnon', 'London', by('reference:Cities')]]],
  ['a filled blank', [['', 'London', ALIAS]]],
  ['a label of another place', [['Paris', 'Lyon', LABEL]]],
  ['a label of another number', [['19520', '19540', LABEL]]],
  ['a rule that turns a date into another, beside right ones', [['1/2/03', '2/3/01', RULE], '4/5/06']],
  ['a value that is right elsewhere', [['US', 'USA', ALIAS], 'US']],
  [
    'a value that another repair wrote',
    [
      ['US', 'USA', ALIAS],
      ['', 'US', LABEL],
    ],
  ],
  [
    'a value with two repairs',
    [
      ['CA', 'Canada', ALIAS],
      ['CA', 'California', ALIAS],
    ],
  ],
])('%s teaches nothing', async (_, cells) => {
  expect(await learn(cells)).toEqual([]);
});

test('a row that waits for the same repair does not make its value right', async () => {
  const cells: Cell[] = [['US', 'USA', ALIAS], 'US'];
  const waiting = (after: string) => ({ open: [{ row: 1, after, confidence: 0.95 }] });
  expect(await learn(cells, waiting('USA'))).toMatchObject([{ pairs: [['US', 'USA']] }]);
  expect(await learn(cells, waiting('UK'))).toEqual([]);
});

test('on the column that they came from, steps change no right cell and make every repair that they should', async () => {
  let madeCount = 0;
  for (let seed = 0; seed < 40; seed++) {
    const random = seededRandom(seed);
    const cells = Array.from({ length: 30 }, (): Cell => {
      const day = 10 + Math.floor(random() * 19);
      const [before, source] = [
        [`2024-03-${day}`, STYLE],
        [`${day} March 2024`, STYLE],
        [`${day}/03/2024 `, SPACES],
        [`#${day}/03/2024`, RULE],
      ][Math.floor(random() * 4)];
      return random() < 0.02 * (seed % 10) ? before : [before, `${day}/03/2024`, source];
    });
    const steps = await learn(cells, { format });
    const expected = cells.map((cell) =>
      typeof cell === 'string' ? cell : cells.includes(cell[0]) ? cell[0] : cell[1],
    );
    expect((await run(steps, valuesOf(cells))).written, `seed ${seed}`).toEqual(expected);
    madeCount += steps.filter(({ kind }) => kind !== 'map').length;
  }
  expect(madeCount).toBeGreaterThan(20);
});

test('a later file is asked for no more than the cleaned column keeps to', async () => {
  const asked = (values: string[], isChosen?: boolean) =>
    learnType('A', tableOf(values).columns[0], format, isChosen);
  expect(await asked(['13/02/2024', ''])).toEqual({ column: 'A', type: 'date', style: '25/01/2024' });
  expect(await asked(['13/02/2024', '2024-03-14'])).toEqual({ column: 'A', type: 'date' });
  expect(await asked(['13/02/2024', 'soon'])).toBeUndefined();
  expect(await asked(['13/02/2024', 'soon'], true)).toMatchObject({ style: '25/01/2024' });
});
