import { expect, test } from 'vitest';
import { areaName } from './places';
import { copied, referencesIn } from './references';

test.each([
  ['SUM($A$1:B2)+1E5*LOG10(C3)&"D4"', ['A1:B2', 'C3:C3']],
  ["'It''s A1'!B:B+Größe!2:3+D4", ["it's a1 B1:B1048576", 'größe A2:XFD3', 'D4:D4']],
  ['IF(TRUE,#N/A,Stock[[#This Row],[A1]])', ['A7:XFD7']],
  ['TODAY()', []],
  ['Rate*A1', undefined],
  ['SUM(Stock[count])', undefined],
  ['SUM(Jan:Mar!A1)', undefined],
  ['SUM(A1:INDEX(C:C,2))', undefined],
  ['INDIRECT("A1")', undefined],
])('on row 7, %s reads %j', (formula, areas) => {
  const names = referencesIn(formula, 6)?.map((area) => `${area.sheet ?? ''} ${areaName(area)}`.trim());
  expect(names).toEqual(areas);
});

test('a copy moves what is not fixed, and nothing that only looks like a cell', () => {
  const formula = `Z1+$A1+A$1+SUM(B:$C,2:3)+LOG10('Q1'!A1)+Q1!A1+T1[A1]&"A1"`;
  expect(copied(formula, { row: 0, column: 0 }, { row: 2, column: 1 })).toBe(
    `AA3+$A3+B$1+SUM(C:$C,4:5)+LOG10('Q1'!B3)+Q1!B3+T1[A1]&"A1"`,
  );
});
