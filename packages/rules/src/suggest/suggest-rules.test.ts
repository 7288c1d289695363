import { seededRandom, tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkRule, describeRule, sourceOf, suggestRules } from '../index';

const random = seededRandom(1);
const below = (limit) => Math.floor(random() * limit);
const two = (number) => String(number).padStart(2, '0');
const sentencesFor = (table) =>
  suggestRules(table).map(({ rule }) => describeRule(rule, (id) => table.header[id]));
const tableOf = (header, count, rowOf) =>
  tableFromRows(
    header,
    Array.from({ length: count }, (_, row) => rowOf(row)),
  );

const orders = tableOf(['Ref', 'Depot', 'Town', 'Size', 'Fee', 'Day', 'Weight', 'Note'], 2000, (row) => {
  const [depot, size] = [below(60), below(3)];
  return [
    `QX-${10_000 + row}`,
    `0${400 + depot}`,
    row % 100 === 0 ? `Typo ${row}` : `Town ${depot >> 1}`,
    row % 80 === 0 ? 'lagre' : ['small', 'medium', 'large'][size],
    `${(((depot >> 1) * 7 + (size === 2 ? depot >> 1 : 0)) % 11) + 1}`,
    `${two(1 + below(28))}/${two(1 + below(12))}/2024`,
    row % 9 === 0 ? 'N/A' : (random() * 90).toFixed(3),
    `call ${below(5000).toString(36)} first`,
  ];
});

test('finds the rules that a table was made with, and no other dependency or key', () => {
  const sentences = sentencesFor(orders);
  expect(sentences.filter((sentence) => /determine|unique/.test(sentence)).sort()).toEqual([
    'Depot determines Town',
    'Ref is unique (no blanks)',
    'Town and Size determine Fee',
  ]);
  expect(sentences[0]).toBe('Depot determines Town');
  expect(sentences).toEqual(
    expect.arrayContaining([
      'Ref matches the pattern QX-\\d{5}',
      'Depot matches the pattern \\d{4}',
      'Day is a date written as DD/MM/YYYY',
      'Weight is a number (“N/A” counts as blank)',
      'Ref is filled in',
    ]),
  );
});

test('counts support and violations, under the caller’s column numbers', () => {
  const suggestions = suggestRules(
    orders,
    orders.header.map((_, index) => 50 + index),
  );
  expect(suggestions[0]).toMatchObject({ rule: { left: [51], right: 52 }, checkedRows: 2000, support: 1980 });
  const sizes = suggestions.find(({ rule }) => rule.kind === 'allowedValues');
  expect([sizes.rule.values.toSorted(), sizes.violatingRows]).toEqual([['large', 'medium', 'small'], 25]);
});

test('does not guess the order of day and month, or take a common value for a dependency', () => {
  const table = tableOf(['Day', 'Mostly'], 500, () => [
    `${two(1 + below(12))}/${two(1 + below(9))}/2024`,
    below(30) ? 'no' : 'yes',
  ]);
  expect(sentencesFor(table).filter((sentence) => /date|determine/.test(sentence))).toEqual([]);
});

test('whatever the table holds, every suggestion runs', () => {
  const shapes = fc.array(fc.string({ unit: 'grapheme', maxLength: 3 }), { minLength: 2, maxLength: 2 });
  const property = fc.property(shapes, fc.nat(40), ([before, after], count) => {
    const table = tableOf(['A', 'B', 'C'], count, (row) => [
      `${before}${row}${after}`,
      row % 2 ? before : after,
      '',
    ]);
    for (const { rule, violatingRows } of suggestRules(table)) {
      expect(checkRule(rule, sourceOf(table)).violatingRows).toBe(violatingRows);
      if (rule.kind === 'pattern' && rule.column === 0) expect(violatingRows).toBeLessThanOrEqual(2);
    }
  });
  fc.assert(property, { seed: 1 });
});
