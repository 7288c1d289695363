import { expect, it } from 'vitest';
import { agreeingExamples, learnFixes } from './learn';
import { rewriterOf } from './rewriter';

const examplesOf = (pairs) => pairs.map(([before, after = before]) => ({ before, after }));

/** The best rule, tried on a column that holds these values and the corrected examples. */
function best(pairs, values) {
  const examples = examplesOf(pairs);
  const column = [...examples.map(({ after }) => after), ...values];
  const [learnt] = learnFixes(examples, new Map(column.map((value) => [value, 1])));
  return learnt && { ...learnt, outputs: values.map(rewriterOf(learnt.fix).apply) };
}

it.each([
  ['12 kg', '12', ['7 kg', '1.5 kg', '30', 'heavy'], ['7', '1.5', '30', 'heavy']],
  ['5550123', '555-0123', ['7770456', '1234567', '555-0100'], ['777-0456', '123-4567', '555-0100']],
  ['25/03/2019', '2019-03-25', ['05/11/2020', '2018-01-02'], ['2020-11-05', '2018-01-02']],
  ['Marsh, Ada', 'Ada Marsh', ['Thorn, Ben', 'Cy Reed'], ['Ben Thorn', 'Cy Reed']],
  ['RED OAK', 'Red Oak', ['WYCH ELM', 'ASH', 'Yew'], ['Wych Elm', 'Ash', 'Yew']],
  ['1234', '01234', ['2345', '98765', '04321'], ['02345', '98765', '04321']],
  ['7%', '0.07', ['12%', '0.5'], ['0.12', '0.5']],
])('learns from %j to %j alone', (before, after, values, outputs) => {
  expect(best([[before, after]], values)).toMatchObject({ isConvincing: true, outputs });
});

it.each([
  ['Rowam', 'Rowan', ['Elm', 'Hornbeam', 'Lime']],
  ['Bech', 'Beech', ['Alder', 'Birch', 'Yew']],
  ['1234', '1235', ['4', '5', '14', '15']],
])('is not convinced by a slip such as %j', (before, after, values) => {
  expect(best([[before, after]], values).isConvincing).toBe(false);
});

it('is changed by a further correction, and narrowed by a value that must stay', () => {
  expect(best([['red oak', 'Red Oak']], ['elm', 'YEW']).outputs).toEqual(['Elm', 'Yew']);
  expect(best([['red oak', 'Red Oak'], ['ASH']], ['wych elm', 'YEW']).outputs).toEqual(['Wych Elm', 'YEW']);
  expect(
    best(
      [
        ['elm', 'Elm'],
        ['red oak', 'Red oak'],
      ],
      ['wych elm'],
    ).outputs,
  ).toEqual(['Wych elm']);
  expect(
    best(
      [
        ['elm', 'Elm'],
        ['oak', 'OAK'],
      ],
      [],
    ),
  ).toBeUndefined();
});

it('does not correct the examples twice', () => {
  expect(
    best(
      [
        ['1.5', '1500'],
        ['2', '2000'],
      ],
      ['3', '2000'],
    ).outputs,
  ).toEqual(['3000', '2000']);
});

it('picks the decisions that agree with the last correction', () => {
  const latest = examplesOf([['heavy'], ['7 kg', '7'], ['tree', 'bush'], ['12 kg', '12']]);
  expect(agreeingExamples(latest)).toEqual([latest[1], latest[0], latest[3]]);
  expect(agreeingExamples(latest.slice(0, 1))).toEqual([]);
});

it('blanks a value whose example is blank, alone or beside a rule', () => {
  const values = ['N/A', '7 kg', 'ask'];
  expect(best([['N/A', '']], values)).toMatchObject({ outputs: ['', '7 kg', 'ask'], isConvincing: false });
  expect(
    best(
      [
        ['12 kg', '12'],
        ['N/A', ''],
        ['ask', ''],
      ],
      values,
    ).outputs,
  ).toEqual(['', '7', '']);
  expect(best([['N/A', ''], ['N/A']], values)).toBeUndefined();
  expect(
    agreeingExamples(
      examplesOf([
        ['ask', ''],
        ['12 kg', '12'],
      ]),
    ),
  ).toHaveLength(1);
});

it('never lists two rules in the same words', () => {
  const column = [
    '1/2/2020',
    '03/04/2021',
    '12/11/2019',
    'Ash Elm',
    'Oak, Yew',
    'a-b-c',
    '007',
    '1.50',
    '2 2',
    '1,000',
  ];
  const counts = new Map(column.map((value) => [value, 1]));
  const pairs = [
    ['11/11/2020', '2020-11-11'],
    ['25/03/2019', '2019-03-25'],
    ['Ash Ash', 'Ash'],
    ['x-x-y', 'x y'],
    ['1.00', '1'],
    ['12', '12.00'],
  ];
  const lists = pairs.map((pair) => learnFixes(examplesOf([pair]), counts).map(({ title }) => title));
  for (const titles of lists) expect(titles).toEqual([...new Set(titles)]);
  expect(lists.flat().join()).toContain('so that');
});
