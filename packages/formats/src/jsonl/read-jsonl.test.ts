import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileError, LIMITS } from '../index';
import { raw, read } from '../testing/files';

test('all but strings and null keep their spelling', async () => {
  const values = ['1.10', '12345678901234567890123', '-0', '1E400', 'true', '[1.50, {"a": null}]', '{}'];
  const { cells, notes } = await read(
    [...values, 'null', '"\\u00e9\\n\\ud83d"'].map((value) => `{"v": ${value} }`).join('\n'),
  );
  expect(cells.flat()).toEqual(['v', ...values, '', 'é\n\\ud83d']);
  expect(notes).toEqual([
    'Read null as blank on line 8.',
    'Kept lists and objects as JSON text on lines 6–7.',
  ]);
});

test('keys become columns in the order that they appear, however they differ', async () => {
  const { cells, notes } = await read('{"b":1,"2":2}\n{"2":3,"b":4}\n\n{"__proto__":5,"b":6,"b":7}\n{}\n');
  expect(cells).toEqual([
    ['b', '2', '__proto__', 'b'],
    ['1', '2', '', ''],
    ['4', '3', '', ''],
    ['6', '', '5', '7'],
    ['', '', '', ''],
  ]);
  expect(notes).toEqual([
    'Passed over empty line 3.',
    expect.stringContaining('The keys differ on lines 4–5'),
  ]);
});

test('Python’s NaN and Infinity are read as spelt', async () => {
  const { cells } = await read('{"NaN": NaN, "b": [-Infinity], "c": "\\" NaN"}');
  expect(cells).toEqual([
    ['NaN', 'b', 'c'],
    ['NaN', '[-Infinity]', '" NaN'],
  ]);
});

const LINES = '{"name":"Café €"}\n{"name":"Bolt"}\n';
test.each([
  ['CRLF', LINES.replaceAll('\n', '\r\n')],
  ['CR', LINES.replaceAll('\n', '\r')],
  ['a byte order mark', `\uFEFF${LINES}`],
  ['UTF-16', Buffer.from(`\uFEFF${LINES}`, 'utf16le')],
  ['Windows-1252', raw(LINES.replace('€', '\x80'))],
])('a file with %s gives the same table', async (_, file) => {
  expect((await read(file)).cells.flat()).toEqual(['name', 'Café €', 'Bolt']);
});

test.each([
  ['a line that is cut off', `${LINES}{"name":"Co`, /Line 3 is not valid JSON/],
  ['two objects on a line', `${LINES}{"a":1}{"a":2}\n`, /Line 3 is not valid JSON, at character 8/],
  ['a trailing comma', '{"a":1,}\n', /Line 1 is not valid JSON/],
  ['a list', `${LINES}[1]\n`, /Line 3 is not an object/],
  ['an indented document', '{\n  "a": 1\n}\n', /one document \(JSON\)/],
  ['no keys', '{}\n', /is empty/],
  ['deep nesting', `{"a":${'['.repeat(200_000)}\n`, /line 1 are nested too deeply/],
  [
    'a long cell',
    `{"a":"${'x'.repeat(LIMITS.cellLength + 1)}"}`,
    /character 6 of line 1 .* 100,000 characters/,
  ],
  [
    'a long line',
    `${LINES}{"a":${' '.repeat(2 * LIMITS.rowLength)}`,
    /Line 3 is over the limit of 1,000,000/,
  ],
  [
    'too many keys',
    Array.from({ length: 501 }, (_, key) => `{"${key}":1}\n`).join(''),
    /Line 501 .* 500 columns/,
  ],
  [
    'bad bytes far down',
    Buffer.concat([Buffer.from(LINES.repeat(10_000)), raw('{"name":"\xE9"}')]),
    /Line 20001 has bytes/,
  ],
])('%s is refused', async (_, file, message) => {
  const error = await read(file, { name: 'a.jsonl' }).catch((error) => error);
  expect(error).toBeInstanceOf(FileError);
  expect(error.message).toMatch(message);
});

test('a list gives the table of its objects, however it is indented or cut into pieces', async () => {
  const objects = Array.from({ length: 9000 }, (_, row) => ({
    id: row,
    text: '"],\\{',
    tags: [{ a: [] }, 'b c'],
  }));
  const { cells } = await read(objects.map((object) => JSON.stringify(object)).join('\n'));
  for (const file of [
    JSON.stringify(objects),
    `\uFEFF${JSON.stringify(objects, null, '\t').replaceAll('\n', '\r\n')}\n`,
  ]) {
    const list = await read(file, { name: 'wrong.csv' });
    expect(list.settings.format).toBe('json');
    expect(JSON.stringify(list.cells)).toBe(JSON.stringify(cells));
  }
});

test.each([
  ['[{"a":1},{"a":2}', 'never closed'],
  ['[{"a":1},]', 'a comma with no item'],
  ['// Saved today\n[{"a":1}]', 'not a JSON list'],
  ['```json\n[{"a":1}]\n```', 'not a JSON list'],
  ['[{"a":1} {"a":2}]', 'Item 1 of the list is not valid JSON'],
  ['[{"a":1},2]', 'Item 2 of the list is not an object'],
  ['[[1,2]]', 'Item 1 of the list is not an object'],
  ['[{"a":1}]\n[{"a":2}]', 'goes on after'],
  ['[]', 'is empty'],
])('the list %j is refused', async (file, message) => {
  await expect(read(file, { name: 'a.json' })).rejects.toThrow(message);
});

test('lines that are laid out alike are read as if each were parsed', async () => {
  const odd = [
    '01',
    '1.',
    '-',
    '1e',
    '-0',
    '1.50',
    '2E+3',
    'NaN',
    'nullx',
    'tru',
    '[1]',
    '"\\x"',
    '"\t"',
    '"\\ud83d"',
    '"a",',
    '1,"c":2',
  ];
  const scalar = fc.oneof(
    fc.string(),
    fc.string({ unit: 'binary', maxLength: 3 }),
    fc.integer(),
    fc.boolean(),
    fc.constant(null),
  );
  const value = fc.oneof(
    { arbitrary: scalar.map((item) => JSON.stringify(item)), weight: 12 },
    { arbitrary: fc.constantFrom(...odd), weight: 1 },
  );
  const line = fc
    .tuple(value, fc.constantFrom('b', 'b', 'b', 'b', 'a', 'c'), value)
    .map(([a, key, b]) => `{"a":${a}, "${key}": ${b}}`);
  const outcome = (lines: string[]) =>
    read(lines.join('\n')).then(
      ({ cells, notes, sourceColumns }) => ({ cells, notes, sourceColumns }),
      ({ message }) => message.replace(/character \d+/, ''),
    );
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 2, maxLength: 8 }), async (lines) => {
      expect(await outcome(lines)).toEqual(await outcome(lines.map((text, at) => text + ' '.repeat(at))));
    }),
    { seed: 1, numRuns: 400 },
  );
});
