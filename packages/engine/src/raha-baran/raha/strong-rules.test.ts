import { hasBit } from '@emend/table/bit-set';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { neighboursOf } from '../../profile/surroundings';
import { profiled, SEEDED } from '../../testing/columns';
import { buildFeatures } from './features';
import { FAMILIES, runStrategies } from './strategies/families';
import { breaksRules, findRuleBreakers, strongRules } from './strong-rules';

/** Four columns that mostly follow one key. */
const keyedRows = fc.array(
  fc
    .tuple(fc.nat(2), fc.nat(15), fc.constantFrom('', '0', '1'))
    .map(([key, spoilt, other]) => [0, 1, 2, 3].map((column) => (column === spoilt ? other : `${key}`))),
  { minLength: 20, maxLength: 80, size: 'max' },
);
const REFERENCE = { name: 'the list', pairs: [0, 1].map((key) => [`${key}`, `${key}`]) };

it('finds the rows that break strong rules as the column’s full features would', () => {
  let breakerCount = 0;
  const property = fc.property(keyedRows, fc.subarray([REFERENCE]), (rows, references) => {
    const { table, profiles, dependencies } = profiled(rows);
    const input = { ...neighboursOf(dependencies)[0], profiles, references };
    const marks = FAMILIES.flatMap((family) => runStrategies(table, { ...input, family }));
    const features = buildFeatures(table.columns[0].codes, profiles[0].counts, marks);
    const expected = [...features.vectorOfRow].map((vector) =>
      breaksRules(features, strongRules(features), vector),
    );
    const bits = findRuleBreakers(table, input) ?? [];
    expect(rows.map((_, row) => hasBit(bits, row))).toEqual(expected);
    breakerCount += expected.filter(Boolean).length;
  });
  fc.assert(property, SEEDED);
  expect(breakerCount).toBeGreaterThan(SEEDED.numRuns);
});
