import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Family } from '../schema';
import { isSame } from './meaning';

const same = (family: Family, a: string, b: string) =>
  isSame({ name: '', type: '', family, isNullable: true }, a, b);

test.each<[Family, string, string, boolean]>([
  ['integer', '9007199254740993', '9007199254740992', false],
  ['decimal', '-0.00', '0', true],
  ['float', '1e+30', '1000000000000000000000000000000', true],
  ['boolean', 'TRUE', '1', true],
  ['boolean', 'constructor', 'Constructor', false],
  ['time', '1:02', '01:02:00.000', true],
  ['timestamp', '2025-03-30T02:30Z', '2025-03-30 02:30:00', false],
  ['instant', '2025-01-01T00:10:00.25+05:45', '2024-12-31 18:25:00.25+00', true],
  ['instant', '2025-02-30 10:00+01', '2025-03-02 09:00:00+00', false],
  ['json', '{"b":1.0,"a":[12345678901234567890]}', '{"a": [12345678901234567890], "b": 1}', true],
  ['json', '[12345678901234567890]', '[12345678901234567891]', false],
  ['json', '["n1e0"]', '[1]', false],
  ['json', '{"a":1,"a":2}', '{"a": 2}', true],
  ['text', 'a', 'a ', false],
])('as %s, %s and %s are one value: %s', (family, a, b, expected) =>
  expect(same(family, a, b)).toBe(expected),
);

test('two short numbers are one value exactly if they are one double', () => {
  const spelling = fc.stringMatching(/^[+-]?[01]{1,3}(\.[01]{0,3})?(e-?[0-3])?$/);
  fc.assert(
    fc.property(spelling, spelling, (a, b) => same('decimal', a, b) === (Number(a) === Number(b))),
    { seed: 1, numRuns: 5_000 },
  );
});
