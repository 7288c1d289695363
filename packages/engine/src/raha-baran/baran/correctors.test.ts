import { countCodes, tableFromRows, valueAt, withWrites } from '@emend/table';
import { overlap } from '@emend/text';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { profiled, SEEDED, smallRows } from '../../testing/columns';
import { learnCorrections } from './corrections';
import { domainCorrectors } from './domain-correctors';
import { trustedCells } from './trusted-cells';
import { describeChange, valueCorrectors } from './value-correctors';
import { vicinityCorrector } from './vicinity-correctors';

it('trusts the corrections and the cells that are not flagged', () => {
  const corrections = fc.array(fc.constantFrom('a', '', 'new', 'newer'), { maxLength: 6 });
  const property = fc.property(smallRows, corrections, (rows, values) => {
    const [column] = profiled(rows).table.columns;
    const flagged = Uint32Array.from(rows.keys()).filter((row) => row % 2 === 0);
    const writes = values.slice(0, flagged.length).map((value, index) => ({ row: flagged[index], value }));
    const kept = [...rows.keys()].filter((row) => row % 2 === 1 || row < 2 * writes.length);
    const expected = kept.map((row) => valueAt(withWrites(column, writes), row));
    const labels = writes.map(({ row, value }) => ({ row, wrong: true, correction: value }));
    const { codes, textOf, tally } = trustedCells(column, flagged, labels);
    const { seen, total } = tally.count(Uint32Array.from(rows.keys()));
    expect(kept.map((row) => textOf(codes[row]))).toEqual(expected);
    expect([Array.from(seen, textOf), total]).toEqual([[...new Set(expected)], kept.length]);
  });
  fc.assert(property, SEEDED);
});

it('suggests what counting the trusted rows of a group would', () => {
  const property = fc.property(smallRows, (rows) => {
    const { table, profiles } = profiled(rows);
    const flagged = Uint32Array.from(rows.keys()).filter((row) => row % 3 === 0);
    const trusted = trustedCells(table.columns[1], flagged, [{ row: 0, wrong: true, correction: 'new' }]);
    const corrector = vicinityCorrector(
      table,
      { determinant: 0, dependent: 1, strength: 1 },
      profiles[0],
      trusted,
    );
    for (const [row, blind] of [[0, true], ...[...flagged].slice(1).map((each) => [each, false])]) {
      const group = [...rows.keys()].filter(
        (other) => other !== row && rows[row][0].trim() && rows[other][0] === rows[row][0],
      );
      const votes = group
        .filter((other) => other === 0 || other % 3 > 0)
        .map((other) => (other === 0 ? 'new' : rows[other][1]));
      const share = (value) => votes.filter((vote) => vote === value).length / votes.length;
      const highest = [...new Set(votes)]
        .map(share)
        .sort((a, b) => b - a)
        .slice(0, 3);
      const found = corrector.suggest(row, blind);
      expect([found.map(({ score }) => score), found.map(({ value }) => share(value))]).toEqual([
        highest,
        highest,
      ]);
    }
  });
  fc.assert(property, SEEDED);
});

it('offers the commonest trusted values, and those spelt like the cell', () => {
  const { table, profiles } = profiled(
    ['HERON ', 'HERON ', 'otter', 'otter', 'otter', 'heron', 'heron'].map((value) => [value]),
  );
  const trusted = trustedCells(table.columns[0], Uint32Array.of(0, 1), []);
  expect(
    domainCorrectors(table.columns[0], trusted, profiles[0]).map((each) => each.suggest(0, false)),
  ).toEqual([
    [
      { value: 'otter', count: 3, score: 0.6 },
      { value: 'heron', count: 2, score: 0.4 },
    ],
    [{ value: 'heron', count: 2, score: 1 }],
  ]);
});

it('finds the lookalikes that scoring every value would', () => {
  const words = fc.array(fc.string({ unit: fc.constantFrom(...'abéš'), maxLength: 9 }), {
    minLength: 1,
    maxLength: 30,
    size: 'max',
  });
  const property = fc.property(words, (values) => {
    const { table, profiles } = profiled([...values, ...values].map((value) => [value]));
    const [, lookalikes] = domainCorrectors(
      table.columns[0],
      trustedCells(table.columns[0], new Uint32Array(), []),
      profiles[0],
    );
    const count = (value) => values.filter((each) => each === value).length;
    const domain = [...new Set(values)].sort((a, b) => count(b) - count(a));
    values.forEach((own, row) => {
      const expected = domain
        .filter(
          (value) => value !== own && Math.abs(value.length - own.length) <= 3 && overlap(own, value) >= 0.5,
        )
        .sort((a, b) => overlap(own, b) - overlap(own, a));
      expect(lookalikes.suggest(row, false).map(({ value }) => value)).toEqual(expected.slice(0, 2));
    });
  });
  fc.assert(property, SEEDED);
});

function suggestions(column, row, blind = false) {
  const table = tableFromRows(
    ['A', 'B'],
    [
      ['1234', '9876'],
      ['5678', 'x'],
      ['56789', 'x'],
    ],
  );
  const corrections = learnCorrections(table, {
    labels: [[{ row: 0, wrong: true, correction: '12-34' }], []],
  });
  const correctors = valueCorrectors(
    table.columns[column],
    column,
    countCodes(table.columns[column]),
    corrections,
  );
  return [
    ...new Set(correctors.flatMap((each) => each.suggest(row, blind)).map(({ value }) => value)),
  ].sort();
}

it('carries an edit to values of the same categories, in any column', () => {
  expect(suggestions(0, 1)).toEqual(['12-34', '56-78']);
  expect(suggestions(1, 0)).toEqual(['12-34', '98-76']);
  expect(suggestions(0, 2)).toEqual([]);
});

it('can be blind to a row’s own correction', () => {
  expect([suggestions(0, 0), suggestions(0, 0, true)]).toEqual([['12-34'], []]);
});

it.each([
  ['5 kg', '5', 'Remove “ kg”'],
  ['5', '£5', 'Add “£”'],
  ['1,5', '1.5', 'Replace “,” with “.”'],
  ['none', '', 'Replace “none” with a blank'],
  [' ', '', 'Replace a space with a blank'],
  ['', '0', 'Fill in with “0”'],
])('names the change from %j to %j', (before, after, pattern) => {
  expect(describeChange(before, after).pattern).toBe(pattern);
});
