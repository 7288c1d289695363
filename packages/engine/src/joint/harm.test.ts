import { SURE } from '@emend/table';
import { describe, expect, it } from 'vitest';
import { cleaned, cleanedColumn } from './testing/cleaning';
import { picker, times } from './testing/surveyed';

const pick = picker('harm');
const many = (count, values) => times(count, () => pick(values));

describe('a blank', () => {
  const answers = times(200, (row) => (row % 9 ? ['yes', pick(['2', '2', '2', '3'])] : ['no', '']));

  it('stays where the question was skipped', async () => {
    const { proposals, flags } = await cleaned(['Has pets', 'How many'], answers);
    expect([proposals, flags]).toEqual([[], []]);
  });

  it('stays in an optional column, though one value is nearly universal', async () => {
    expect((await cleanedColumn('Title', [...many(190, ['Dr']), ...many(10, [''])])).changes).toEqual([]);
  });

  it('is filled once labels show that blanks are errors', async () => {
    const entries = [...times(10, () => ['', 'Dr']), ...many(190, ['Dr'])];
    expect((await cleanedColumn('Title', entries, [0, 1, 2, 20])).changes).toEqual([' → Dr']);
  });
});

it('lets no tendency overrule a fact', async () => {
  const rows = times(400, (row) => [['north', 'south', 'west'][row % 3], row]).map(([region, row]) => [
    region,
    row % 19 === 0 ? 'snow' : { north: 'rain', south: 'sun', west: 'fog' }[region],
  ]);
  expect((await cleaned(['Region', 'Weather'], rows)).changes).toEqual([]);
});

it.each([
  ['a large number', [...many(200, ['0', '0', '0', '50000', '30']), '330', '580000']],
  ['a rare code', [...many(300, ['R', 'D']), 'I']],
  ['a real word', [...many(300, ['stone', 'brick', 'timber']), 'store']],
  ['a rare country', [...many(300, ['usa', 'usa', 'canada']), 'sri lanka']],
  ['a model number', [...many(300, ['X-737', 'Y-320']), 'X-747']],
  ['a short name', [...many(300, ['Bio', 'Cell']), 'mBio']],
  ['a genotype', [...many(20, ['AA']), ...many(12, ['Aa']), 'aa', 'aa']],
  ['“NA” among other codes', [...many(200, ['EU', 'AS', 'SA', 'AF', '']), 'NA', 'NA']],
  ['“None” as an answer', [...many(200, ['Minor', 'Major', '', '']), ...many(9, ['None'])]],
])('takes %s for no typo or null', async (_, values) => {
  expect((await cleanedColumn('Value', values)).changes).toEqual([]);
});

it('is not sure that a short code lost a zero, if it may have lost another digit', async () => {
  const codes = [...many(200, ['01234', '04471', '84913', '52210', '60318']), '8913', '1234'];
  const { proposals } = await cleanedColumn('Zip', codes);
  const sure = proposals.filter(({ confidence }) => confidence >= SURE);
  expect(sure.map(({ before, after }) => [before, after])).toEqual([['1234', '01234']]);
});

it.each([
  [
    'indents',
    ['Assets', '  Cash', '    Petty cash', '  Stock', 'Debts', '  Loans ', ' Tax'],
    ['  Loans  →   Loans', ' Tax → Tax'],
  ],
  [
    'wide spaces',
    ['山田\u3000花子', '佐藤\u3000太郎', '鈴木\u3000一郎 ', '田中 次郎'],
    ['鈴木\u3000一郎  → 鈴木\u3000一郎', '田中 次郎 → 田中\u3000次郎'],
  ],
  ['French spaces', ['Note\u00a0: bien', 'Quoi\u202f?', 'très\u00a0bien'], ['très\u00a0bien → très bien']],
  ['layout', ['if a:\n    b()', 'c', 'd'], []],
])('keeps the %s that a column means', async (_, values, changes) => {
  expect((await cleanedColumn('Text', values)).changes).toEqual(changes);
});

it('breaks no sum that holds, though most of its terms are zero', async () => {
  const right = times(3000, (row) =>
    row % 40 ? [0, 0] : [row % 80 ? row + 10 : 0, row % 120 ? 3 * row : 0],
  ).map(([parts, labour]) => [parts, labour, parts + labour].map(String));
  // Labels that make every amount suspect.
  const seen = right.map((cells, row) => (row > 0 && row < 5 ? cells.with(2, `${row}30`) : cells));
  expect((await cleaned(['Parts', 'Labour', 'Total'], seen, right, [1, 2, 3, 4])).changes).toEqual([]);
});

describe('a learned rule', () => {
  it.each([
    ['17k', '17000.00', (at) => [`$${at + 5}00`, `${at + 5}00.00`], (at) => `${3 * at + 5}00.00`],
    ['1.27 m', '127', (at) => [`${at + 100} cm`, `${at + 100}`], (at) => `${at + 100}`],
    [
      '5:30 PM',
      '17:30',
      (at) => [`${1 + at}:15 AM`, `0${1 + at}:15`],
      (at) => `${10 + (at % 12)}:${10 + (at % 47)}`,
    ],
    ['FALSE', 'No', () => ['TRUE', 'Yes'], (at) => (at % 2 ? 'Yes' : 'No')],
  ])('gives way to the meaning of %s', async (odd, meant, example, usual) => {
    const { changes } = await cleanedColumn(
      'Value',
      [...times(4, example), odd, ...times(100, usual)],
      [0, 1, 2, 3],
    );
    expect(changes).toEqual([`${odd} → ${meant}`]);
  });

  it('keeps to whole words', async () => {
    const entries = [
      ...times(3, () => ['Shrubs', 'Shrub']),
      'Subshrub',
      ...many(100, ['Shrub', 'Tree', 'Vine']),
    ];
    expect((await cleanedColumn('Habit', entries, [0, 1, 2])).changes).toEqual([]);
  });

  it('erases nothing after labels that only removed brackets', async () => {
    const entries = [
      ...['loan', 'gift', 'wages', 'grant', 'trade'].map((word) => [`['${word}']`, word]),
      ...many(120, ['NULL']),
    ];
    const { changes } = await cleanedColumn('Source', entries, [0, 1, 2, 9]);
    expect(changes).toEqual(["['grant'] → grant", "['trade'] → trade"]);
  });
});

it('is not sure of a guess, however plainly the cell is wrong', async () => {
  const entries = [
    ...times(12, (at) => ['', at < 8 ? 'new' : 'used']),
    ...times(200, (at) => (at % 10 ? 'new' : 'used')),
  ];
  const { proposals } = await cleanedColumn('State', entries, [0, 1, 2]);
  expect(proposals).toHaveLength(9);
  expect(Math.max(...proposals.map(({ confidence }) => confidence))).toBeLessThan(SURE);
});
