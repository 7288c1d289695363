import { hasBit } from '@emend/table/bit-set';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { neighboursOf } from '../../../profile/surroundings';
import { profiled, SEEDED, smallRows } from '../../../testing/columns';
import { runStrategies } from './families';

/** Each strategy's sign, with the rows that it marks. */
function marked(family, rows, column, references = []) {
  const { table, profiles, dependencies } = profiled(rows);
  const surroundings = { ...neighboursOf(dependencies)[column], profiles };
  return runStrategies(table, { ...surroundings, references, family }).map(({ sign, per, bits }) => ({
    ...sign,
    rows: [...rows.keys()].filter((row) =>
      hasBit(bits, per === 'row' ? row : table.columns[column].codes[row]),
    ),
  }));
}
const rowsWhere = (rows, test) => [...rows.keys()].filter((row) => test(rows[row]));
const forAllTables = (check) => fc.assert(fc.property(smallRows, check), SEEDED);
const ofKind = (strategies, wanted) => strategies.filter(({ kind }) => kind === wanted);

it('marks the cells that contain each character', () => {
  forAllTables((rows) => {
    const characters = new Set(rows.flatMap(([value]) => [...value]));
    const found = ofKind(marked('patterns', rows, 0), 'character').map((each) => [each.character, each.rows]);
    expect(new Map(found)).toEqual(
      new Map([...characters].map((each) => [each, rowsWhere(rows, ([value]) => value.includes(each))])),
    );
  });
});

it('gives the rarest characters of a large script one strategy', () => {
  const rows = Array.from({ length: 162 }, (_, row) => [
    String.fromCodePoint(0x4e00 + row).repeat(row < 2 ? 1 : 2),
  ]);
  expect(ofKind(marked('patterns', rows, 0), 'rare-character')[0].rows).toEqual([0, 1]);
});

it('marks numbers by their distance from the mean of all cells', () => {
  forAllTables((rows) => {
    const numbers = rows.flatMap(([value]) => (/^\d+$/.test(value) ? [Number(value)] : []));
    const mean = numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
    const deviation = Math.sqrt(
      numbers.reduce((sum, number) => sum + (number - mean) ** 2, 0) / numbers.length,
    );
    const beyond = (limit) =>
      rowsWhere(rows, ([value]) => /^\d+$/.test(value) && Math.abs(value - mean) > limit * deviation);
    const found = ofKind(marked('gaussianOutliers', rows, 0), 'far-number');
    expect([found[1].rows, found[3].rows]).toEqual([beyond(1.3), beyond(1.7)]);
  });
});

it('marks the small bins of a trait only where its peak is high enough', () => {
  const rows = [...Array(16).fill(['ab']), ...Array(4).fill(['AB'])];
  const sizes = ofKind(marked('histogramOutliers', rows, 0), 'rare-trait').map((each) => each.rows.length);
  // A row for each peak threshold, of which the share of .8 passes all but the last; a column for each rarity.
  const passing = [0, 4, 4, 4, 20];
  expect(sizes).toEqual([...passing, ...passing, ...passing, ...passing, 0, 0, 0, 0, 0]);
});

it('marks both cells of a row whose group disagrees, and apart from them the outvoted', () => {
  forAllTables((rows) => {
    for (const column of [0, 1]) {
      for (const { kind, determinant, dependent, rows: found } of marked('ruleViolations', rows, column)) {
        const expected = rowsWhere(rows, (row) => {
          const group = rows.filter(
            (other) => row[determinant].trim() && other[determinant] === row[determinant],
          );
          const votes = group.map((other) => other[dependent]).filter((value) => value.trim());
          const count = (value) => votes.filter((vote) => vote === value).length;
          return kind === 'conflict'
            ? new Set(votes).size > 1
            : votes.some((vote) => count(vote) > count(row[dependent]));
        });
        expect([determinant, dependent]).toContain(column);
        expect(found).toEqual(expected);
      }
    }
  });
  const rows = Array.from({ length: 20 }, (_, row) => [`k${row % 2}`, row === 4 ? 'v1' : `v${row % 2}`]);
  expect(ofKind(marked('ruleViolations', rows, 1), 'outvoted')).toMatchObject([
    { determinant: 0, rows: [4] },
  ]);
});

it('marks what a reference does not list or contradicts, in the columns that it describes', () => {
  const references = [
    {
      name: 'Young',
      pairs: [
        ['cat', 'kitten'],
        ['dog', 'puppy'],
        ['dog', 'whelp'],
      ],
    },
  ];
  const rows = [
    ['cat', 'kitten', 'x'],
    ['dog', 'whelp', 'x'],
    ['dog', 'kitten', 'x'],
    ['dgo', 'puppy', 'x'],
  ];
  expect([0, 1, 2].map((column) => marked('knowledgeBase', rows, column, references))).toEqual([
    [{ kind: 'unlisted', reference: 'Young', rows: [3] }],
    [{ kind: 'contradicted', reference: 'Young', rows: [2] }],
    [],
  ]);
});
