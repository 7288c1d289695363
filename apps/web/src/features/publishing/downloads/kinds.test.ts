import { expect, test } from 'vitest';
import { kindsFor } from './kinds';

const first = (source = {}, what = {}) =>
  kindsFor(
    {
      fileName: 'shop.xlsm',
      format: 'xlsx',
      isXlsm: true,
      separator: undefined,
      encoding: undefined,
      isAllText: false,
      rest: 'always',
      ...source,
    },
    { isList: false, isFiltered: false, ...what },
  )[0];

test('a workbook is first offered with its macros, wherever they can be kept', () => {
  expect(first()).toMatchObject({ value: 'original', label: 'Excel workbook with macros', canMark: true });
  const without = [
    first({ fileName: 'shop.xlsx', isXlsm: false }),
    first({ rest: 'never' }),
    first({ isAllText: true }),
    first({}, { isFiltered: true }),
    first({}, { isList: true }),
  ];
  expect(without.map(({ value }) => value)).toEqual(without.map(() => 'xlsx'));
});
