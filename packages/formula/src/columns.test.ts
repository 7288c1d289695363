import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formulaColumns, renameInFormula } from './columns';
import { compileFormula } from './compile';

test('columns are renamed all at once, and text in quotes is left', () => {
  const swapped = renameInFormula('[a]  & "[a]" & trim([b])', (name) => (name === 'a' ? 'b' : 'a'));
  expect(swapped).toBe('[b]  & "[a]" & trim([a])');
});

test('a column can have any name', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'[]" a\n😀') }), (name) => {
      const formula = renameInFormula('[a] & [a]', () => name);
      expect(formulaColumns(formula)).toEqual([name]);
      expect(compileFormula(formula, [name]).run(['x'])).toBe('xx');
    }),
    { seed: 1 },
  );
});
