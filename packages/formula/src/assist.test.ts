import { expect, test } from 'vitest';
import { callAt, completionsAt } from './assist';

const at = (marked: string) => [marked.replace('|', ''), marked.indexOf('|')] as const;

test.each([
  ['[|', '[Unit price]'],
  ['2 * [pri|', '2 * [Price [£]]]'],
  ['TRIM([un|) & [Town]', 'TRIM([Unit price]) & [Town]'],
  ['[To|x] & 1', '[Town] & 1'],
  ['tow|', '[Town]'],
  ['1 & tri|', '1 & TRIM('],
  ['up|x([Town])', 'UPPER([Town])'],
  ['[Town]|', undefined],
  ['"tri|', undefined],
])('%s is completed as %s', (marked, completed) => {
  const [formula, position] = at(marked);
  const [first] = completionsAt(formula, position, ['Unit price', 'Price [£]', 'Town']);
  expect(first && formula.slice(0, first.start) + first.text + formula.slice(first.end)).toBe(completed);
});

test.each([
  ['left(|', 'LEFT 0'],
  ['LEFT([a], |', 'LEFT 1'],
  ['IF(TRIM(",")|, 1, 2)', 'IF 0'],
  ['IF(1, TRIM("a|', 'TRIM 0'],
  ['MAX(1, 2, (3|))', 'MAX 1'],
  ['TRIM(1)|', undefined],
])('%s is in %s', (marked, place) => {
  const call = callAt(...at(marked));
  expect(call && `${call.help.name} ${call.argument}`).toBe(place);
});
