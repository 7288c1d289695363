import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkRule, exportTableSchema, importTableSchema, RuleError } from '../index';
import { anyRule, HEADER, rows } from '../testing/random-rules';
import { rule, sourceFrom } from '../testing/rule-table';

const named = (name, headers, first = 0) => ({
  name,
  columns: headers.map((header, at) => ({ id: first + at, header })),
});
const [table, others] = [named('Orders', HEADER), [named('Ports', HEADER, 100)]];
const typed = (type, format) => ({ kind: 'type', column: 0, as: { type, format } });
const reasons = ({ omitted }) => omitted.map(({ reason }) => reason);

function roundTrip(rules) {
  const { schema, omitted } = exportTableSchema(rules, table, others);
  const imported = importTableSchema(JSON.parse(JSON.stringify(schema)), table, others);
  expect(imported.omitted).toEqual([]);
  return { kept: rules.filter((_, at) => !omitted.some(({ index }) => index === at)), back: imported.rules };
}

const DATES = [
  'YYYY-MM-DD',
  'ISO 8601',
  'DD/MM/YYYY',
  'D MMM YY',
  'YYYYMMDD',
  'h:mm A',
  'YYYY',
  'YYYY-MM-DDTHH:mmZ',
];

test.each([
  ...DATES.map((format) => [[typed('date', format)]]),
  ...['email', 'url', 'uuid'].map((type) => [[typed(type)]]),
  ...['1,234.5', '1.234,5', '1234,5'].flatMap((format) => [
    [[typed('number', format)]],
    [[typed('integer', format)]],
  ]),
  [
    [
      typed('number'),
      { ...typed('number'), kind: 'range', min: { value: '0.50', exclusive: true }, max: { value: '9' } },
    ],
  ],
  [
    [
      { kind: 'required', column: 1, missingValues: ['NA'] },
      { kind: 'unique', columns: [2], blanks: 'skip' },
    ],
  ],
  [
    [
      { kind: 'length', column: 0, min: 0, max: 4 },
      { kind: 'pattern', column: 0, pattern: '\\d+\\.x' },
    ],
  ],
  [[{ kind: 'allowedValues', column: 3, values: ['a', '01'] }]],
  [
    [
      { kind: 'unique', columns: [1, 0] },
      { kind: 'unique', columns: [2, 3], blanks: 'skip' },
    ],
  ],
  [
    [
      { kind: 'lookup', keys: [{ column: 0, reference: 101 }] },
      { kind: 'lookup', keys: [{ column: 1, reference: 2 }] },
    ],
  ],
])('%j comes back as it went', (inputs) => {
  expect(roundTrip(inputs.map(rule)).back).toEqual(inputs.map(rule));
});

test('whatever is not listed as omitted flags the same cells after a round trip', () => {
  let carried = 0;
  const property = fc.property(
    fc.array(anyRule, { maxLength: 12, size: 'max' }),
    rows,
    rows,
    (rules, cells, reference) => {
      const source = sourceFrom(HEADER, cells, [HEADER, ...reference]);
      const flagged = (some) =>
        new Set(
          some.flatMap((one) =>
            [...checkRule(one, source).cells].flatMap(([id, at]) => [...at].map((row) => `${id}:${row}`)),
          ),
        );
      const { kept, back } = roundTrip(rules);
      expect(flagged(back)).toEqual(flagged(kept));
      carried += kept.length;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(carried).toBeGreaterThan(200);
});

test('writes the standard’s own terms, and says which rules it leaves out', () => {
  const rules = [
    { kind: 'pattern', column: 0, pattern: '2.*' },
    typed('date', 'D/M/YYYY'),
    {
      kind: 'range',
      column: 1,
      as: { type: 'integer' },
      min: { value: '1' },
      blanks: 'flag',
      missingValues: ['-'],
    },
    { kind: 'dependency', left: [0], right: 1 },
    { kind: 'required', column: 2, where: [{ column: 0, operator: 'isBlank' }] },
    { kind: 'pattern', column: 2, pattern: '(?i)a' },
    { kind: 'required', column: 3 },
  ];
  const exported = exportTableSchema(rules.map(rule), named('Orders', ['A', 'B', '__proto__', 'D', 'D']));
  expect(exported.schema.fields.slice(0, 3)).toEqual([
    { name: 'A', type: 'date', format: '%d/%m/%Y' },
    { name: 'B', type: 'integer', missingValues: ['', '-'], constraints: { minimum: 1, required: true } },
    { name: '__proto__' },
  ]);
  expect(exported.omitted.map(({ index }) => index)).toEqual([0, 3, 4, 5, 6]);
  expect(reasons(exported).join()).toMatch(
    /only on text.*this kind.*row conditions.*syntax.*more than one column/,
  );
});

test('reads both versions’ forms', () => {
  const schema = {
    fields: [
      { name: 'A', type: 'boolean', trueValues: ['Y'], falseValues: ['N'] },
      { name: 'B', categories: [{ value: 1, label: 'Low' }], missingValues: [{ value: '' }, { value: '?' }] },
      { name: 'C', type: 'date', format: 'fmt:%d.%m.%y' },
    ],
    primaryKey: 'C',
    foreignKeys: [{ fields: 'A', reference: { resource: '', fields: 'D' } }],
  };
  const expected = [
    { kind: 'allowedValues', column: 0, values: ['Y', 'N'] },
    { kind: 'allowedValues', column: 1, values: ['1'], missingValues: ['?'] },
    { ...typed('date', 'D.M.YY'), column: 2 },
    { kind: 'unique', columns: [2] },
    { kind: 'lookup', keys: [{ column: 0, reference: 3 }] },
  ];
  expect(importTableSchema(schema, table)).toEqual({ rules: expected.map(rule), omitted: [] });
});

test.each([
  [{ type: 'geopoint' }, 'type “geopoint”'],
  [{ type: 'constructor' }, 'type “constructor”'],
  [{ type: 'date', format: 'any' }, 'one format'],
  [{ type: 'date', format: '%j' }, 'cannot read dates'],
  [{ type: 'number', bareNumber: false }, 'text around them'],
  [{ constraints: { jsonSchema: {} } }, 'no such rule'],
  [{ constraints: { minimum: 1 } }, 'numbers or dates'],
  [{ constraints: { pattern: '[a-z-[aeiou]]' } }, 'subtract'],
  [{ constraints: { pattern: '\\i\\c*' } }, 'cannot be read'],
  [{ constraints: { minLength: -1 } }, 'negative'],
  [{ missingValues: [] }, 'always counts empty text'],
  [{ name: 'Z', type: 'integer' }, 'no column headed “Z”'],
  [{ name: 'Z' }, 'no column headed “Z”'],
])('lists %j as not carried', (field, reason) => {
  const imported = importTableSchema({ fields: [{ name: 'A', ...field }] }, table);
  expect([imported.rules, reasons(imported)]).toEqual([[], [expect.stringContaining(reason)]]);
});

test.each([
  [null, 'not a Table Schema'],
  [{ resources: [] }, 'not a Table Schema'],
  [{ fields: [{ name: 'A', constraints: { required: 'yes' } }] }, 'fields[0].constraints.required'],
])('refuses %j', (json, message) => {
  expect(() => importTableSchema(json, table)).toThrow(RuleError);
  expect(() => importTableSchema(json, table)).toThrow(message);
});
