import { ruleSchema } from '@emend/rules';
import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { nameRule, numberRule, recipeSchema } from '../schema';
import { checkTable } from './check-table';

const table = tableFromRows(
  ['Id', 'Paid', 'City', 'Country'],
  [
    ['1', '31/12/2025', 'Leeds', 'UK'],
    ['2', '2025-11-30', 'Lyon', 'FR'],
    ['2', 'soon', '', 'UK'],
    ['4', 'n/a', '', 'FR'],
  ],
);

async function check(asked: object) {
  const recipe = recipeSchema.parse({ format: 'emend-recipe', formatVersion: 1, steps: [], ...asked });
  return (await checkTable(recipe, table)).flatMap(({ rows, cellsAt, missing }) => [
    ...missing,
    ...[...rows].flatMap((row) => cellsAt(row).map(({ column, reason }) => `${row} ${column}: ${reason}`)),
  ]);
}

test('a type finds what it cannot read, and a style what is written otherwise', async () => {
  const unread = '2 Paid: “soon” cannot be read as the type “Date”';
  expect(await check({ types: [{ column: 'Paid', type: 'date' }] })).toEqual([unread]);
  expect(await check({ types: [{ column: 'Paid', type: 'date', style: '25/01/2020' }] })).toEqual([
    '1 Paid: “2025-11-30” is not written like “25/01/2020”',
    unread,
  ]);
});

test('rules go by the names of columns, also in their conditions', async () => {
  const where = [{ column: 'Country', operator: 'is', value: 'FR' }];
  const rules = [
    { kind: 'unique', columns: ['Id'] },
    { kind: 'required', column: 'City', where },
    { kind: 'required', column: 'Id' },
    { kind: 'dependency', left: ['Postcode'], right: 'City' },
  ];
  expect(await check({ rules })).toEqual([
    '1 Id: 2 rows have Id “2”',
    '2 Id: 2 rows have Id “2”',
    '3 City: City is blank',
    'Postcode',
  ]);
});

test('a rule keeps its meaning through names', () => {
  const predicates = [{ left: 7, operator: 'equal', right: 9, as: { type: 'text' } }];
  const rule = ruleSchema.parse({ kind: 'denial', predicates, where: [{ column: 9, operator: 'isBlank' }] });
  const { rule: again, titles } = numberRule(nameRule(rule, (id) => `Column ${id}`));
  expect(titles).toEqual(['Column 7', 'Column 9']);
  expect(again).toMatchObject({ predicates: [{ left: 0, right: 1 }], where: [{ column: 1 }] });
});

test.each([
  [{}, 'no types or rules'],
  [{ types: [{ column: 'Paid', type: 'date', style: 'blue' }] }, 'The type of Paid'],
  [{ rules: [{ kind: 'pattern', column: 'Id', pattern: '(' }] }, 'The rule “Id matches'],
])('%j cannot be checked, and does not pass', async (asked, message) => {
  await expect(check(asked)).rejects.toThrow(message);
});
