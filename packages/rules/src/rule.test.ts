import fc from 'fast-check';
import { expect, test } from 'vitest';
import { columnsOf, describeRule, ruleSchema } from './schema';
import { anyRule } from './testing/random-rules';

const number = { type: 'number' };
const dated = (format) => ({ kind: 'type', column: 0, as: { type: 'date', format } });
const lookup = { kind: 'lookup', keys: [{ column: 0, reference: 4 }], agree: [{ column: 1, reference: 5 }] };

test('a rule is the same after being stored as JSON', () => {
  const property = fc.property(anyRule, (rule) => {
    expect(ruleSchema.parse(JSON.parse(JSON.stringify(rule)))).toEqual(rule);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [{ kind: 'magic' }, 'Choose a kind of rule.'],
  [{ kind: 'required' }, 'Choose a column.'],
  [{ kind: 'unique', columns: [1, 1] }, 'only once'],
  [{ kind: 'dependency', left: [1], right: 1 }, 'cannot determine itself'],
  [{ kind: 'range', column: 0, as: number }, 'Give a lowest value'],
  [{ kind: 'range', column: 0, as: number, min: { value: 'ten' } }, '“ten” is not a number.'],
  [{ kind: 'range', column: 0, as: number, min: { value: '10' }, max: { value: '9' } }, 'No value can lie'],
  [
    { kind: 'range', column: 0, as: { type: 'date', format: 'é(' }, min: { value: '1' } },
    'Write the date format',
  ],
  [{ kind: 'length', column: 0, min: 3, max: 2 }, 'below the shortest'],
  [{ kind: 'pattern', column: 0, pattern: 'a'.repeat(501) }, 'at most 500'],
  [{ kind: 'allowedValues', column: 0, values: Array(1001).fill('a') }, 'reference table'],
  [dated('dd/mm/yyyy'), 'Write the date format'],
  [dated('DD/mm/YYYY'), 'MM is the month'],
  [dated('hh:mm'), '24-hour clock'],
])('refuses %#, saying why', (input, message) => {
  expect(ruleSchema.safeParse(input).error.issues[0].message).toContain(message);
});

test('lists the columns of the condition and of the other table too', () => {
  expect(columnsOf(ruleSchema.parse({ ...lookup, where: [{ column: 2, operator: 'isBlank' }] }))).toEqual([
    0, 1, 2, 4, 5,
  ]);
});

test.each([
  [{ kind: 'required', column: 0, missingValues: ['NA'] }, 'A is filled in (“NA” counts as blank)'],
  [{ kind: 'unique', columns: [0, 1] }, 'A and B are unique together (no blanks)'],
  [dated('DD/MM/YYYY'), 'A is a date written as DD/MM/YYYY'],
  [
    { kind: 'range', column: 0, as: number, min: { value: '0', exclusive: true }, max: { value: '9' } },
    'A is greater than 0 and at most 9',
  ],
  [{ kind: 'length', column: 0, min: 2, max: 5 }, 'A has 2 to 5 characters'],
  [lookup, 'A is listed under E, and B agrees with F'],
  [{ kind: 'comparison', left: 0, operator: 'less', right: 1, as: { type: 'date' } }, 'A is before B'],
  [
    { kind: 'dependency', left: [0], right: 1, where: [{ column: 2, operator: 'is', value: 'x' }] },
    'A determines B, where C is “x”',
  ],
  [
    {
      kind: 'denial',
      predicates: [
        { left: 0, operator: 'equal', right: 0, as: number },
        { left: 1, operator: 'less', right: 2, as: number },
      ],
    },
    'No row has A the same as another row’s and B less than that row’s C',
  ],
])('describes %#', (input, sentence) => {
  expect(describeRule(ruleSchema.parse(input), (id) => 'ABCDEF'[id])).toBe(sentence);
});
