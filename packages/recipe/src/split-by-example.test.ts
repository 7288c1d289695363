import { expect, test } from 'vitest';
import { offerSplits } from './split-by-example';
import { runSteps } from './testing/run-steps';

/** Each case is a value and then its parts. The first is the example. */
test.each([
  [['Ann Lee|Ann|Lee', 'Jean-Luc O’Neil|Jean-Luc|O’Neil', 'Bo van Dam|Bo|van Dam']],
  [['Mary Ann Lee|Mary Ann|Lee', 'Bo Dam|Bo|Dam', 'A B C Dee|A B C|Dee']],
  [['Lee, Ann|Ann|Lee', 'van Dam, Bo J.|Bo J.|van Dam']],
  [['AB123|AB|123', 'XYZ9|XYZ|9']],
  [['12 Hill Rd (Leeds)|12|Hill Rd|Leeds', '7 The Old Mews (St Ives)|7|The Old Mews|St Ives']],
  [['20240131|2024|01|31', '19991205|1999|12|05']],
  [['Room 12|12', 'Room 7|7']],
])('one example teaches %j', async (cases) => {
  const rows = cases.map((line) => line.split('|'));
  const [value, ...parts] = rows[0];
  const [{ by }] = offerSplits(
    [{ value, parts }],
    rows.map(([value]) => value),
  );
  const step = { kind: 'split', column: 'a', by, into: parts.map((_, at) => `p${at}`), keepsSource: true };
  const { lines, failures } = await runSteps([step], [['a'], ...rows.map(([value]) => [value])]);
  expect([lines.slice(1), failures]).toEqual([rows, []]);
});

test('a value stays whole, and is flagged, if splitting would lose a word that the examples did not', async () => {
  const [{ by, title }] = offerSplits([{ value: 'Room 12', parts: ['12'] }], []);
  expect(title).toBe('Take the text from before the first space to the end');
  const { lines, failures } = await runSteps(
    [{ kind: 'split', column: 'a', by, into: ['b'] }],
    [['a'], ['Room 3'], ['Hall 4']],
  );
  expect(lines.flat()).toEqual(['b', '3', 'Hall 4']);
  expect(failures).toMatchObject([{ reason: 'Splitting this like the examples would lose “Hall”.' }]);
});

test('a part that is not in its value teaches nothing', () => {
  expect(offerSplits([{ value: 'Ann Lee', parts: ['Anne', 'Lee'] }], ['Bo Dam'])).toEqual([]);
});
