import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read, sample } from '../testing/files';
import { rewritten } from '../testing/rewritten';

const text = async (...input: Parameters<typeof rewritten>) => String(await rewritten(...input));
const LINES = `{"id": 1, "price": 1.10, "ok": true, "code": "417", "tags": ["a", 1.0], "note": null, "caf\\u00e9": NaN}
{"price": "12 kg", "id": 2, "code": "", "big": 12345678901234567890}
{}
`;

test('with no repairs, every line comes back as it was', async () => {
  expect(await text(LINES, { format: 'jsonl' })).toBe(LINES);
  expect(await text(gzipSync(LINES), { format: 'jsonl' })).toBe(LINES);
});

test('a repair takes its column’s kind if it can, and changes nothing around it', async () => {
  const repairs = [
    ['id', 0, 'one'],
    ['ok', 0, ''],
    ['code', 0, '418'],
    ['tags', 0, '["b",\n 2.50]'],
    ['price', 1, '12.00'],
    ['ok', 1, 'FALSE'],
    ['id', 2, '3'],
  ] as const;
  expect(await text(LINES, { format: 'jsonl', repairs })).toBe(
    `{"id": "one", "price": 1.10, "ok": null, "code": "418", "tags": ["b",2.50], "note": null, "caf\\u00e9": NaN}
{"price": 12.00, "id": 2, "code": "", "big": 12345678901234567890, "ok": false}
{"id":3}
`,
  );
});

test('an indented list keeps its shape, and as lines has an object on each', async () => {
  const list = (n: number) => `${JSON.stringify([{ n, tags: ['a b'] }, { tags: [] }], null, 2)}\n`;
  expect(await text(list(1), { format: 'json', repairs: [['n', 0, '2']] })).toBe(list(2));
  expect(await text(list(1), { format: 'jsonl' })).toBe('{"n":1,"tags":["a b"]}\n{"tags":[]}\n');
});

test('any objects, repaired, reordered and with a key hidden, are parsed as those objects', async () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true });
  const kinds = {
    n: number,
    s: fc.string({ minLength: 1 }),
    ok: fc.boolean(),
    list: fc.array(fc.jsonValue({ maxDepth: 2 })),
    secret: fc.jsonValue(),
  };
  const nullable = Object.fromEntries(Object.entries(kinds).map(([key, kind]) => [key, fc.option(kind)]));
  const formats = fc.constantFrom('json', 'jsonl');
  const fileOf = (objects: object[], format: string, indent: number) =>
    format === 'json'
      ? JSON.stringify(objects, null, indent)
      : objects.map((object) => `${JSON.stringify(object)}\n`).join('\n');
  const property = fc.asyncProperty(
    fc.record(kinds),
    fc.array(fc.tuple(fc.record(nullable, { requiredKeys: [] }), fc.record(kinds, { requiredKeys: [] })), {
      maxLength: 6,
    }),
    fc.array(fc.nat()),
    fc.record({
      from: formats,
      format: formats,
      indent: fc.nat(2),
      hidden: fc.constantFrom('secret', undefined),
    }),
    async (first, others, picks, { from, indent, ...options }) => {
      const cases = [[first, {}], ...others].map(([old, { secret: _, ...repaired }]) => ({ old, repaired }));
      const repairs = cases.flatMap(({ repaired }, row) =>
        Object.entries(repaired).map(
          ([key, value]) => [key, row, key === 's' ? value : JSON.stringify(value)] as const,
        ),
      );
      const rows = picks.map((pick) => pick % cases.length);
      const file = fileOf(
        cases.map(({ old }) => old),
        from,
        indent,
      );
      const back = await text(file, { ...options, repairs, rows });
      const expected = rows.map((row) => ({
        ...cases[row].old,
        ...cases[row].repaired,
        ...(options.hidden && { secret: undefined }),
      }));
      expect(
        options.format === 'json'
          ? JSON.parse(back)
          : back
              .split('\n')
              .slice(0, -1)
              .map((line) => JSON.parse(line)),
      ).toEqual(JSON.parse(JSON.stringify(expected)));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('rows far apart in a long file can change places', async () => {
  const lines = Array.from({ length: 30_000 }, (_, row) => `{"row": ${row}, "x": 1.0}\n`);
  const rows = [29_999, 0, 15_000];
  expect(await text(lines.join(''), { format: 'jsonl', rows })).toBe(rows.map((row) => lines[row]).join(''));
});

test('Parquet’s types and nulls carry over, with every digit', async () => {
  const file = await text(sample('kinds.parquet'), { format: 'json' });
  expect(file).toContain('"uint64":18446744073709551615,"float":0.1,');
  expect(file).toContain('"decimal":1234567890123456789012.10,"date":"2025-03-30"');
  const [first, second, third] = JSON.parse(file);
  expect(first).toMatchObject({ text: ' 007', truth: true, record: { tags: ['7'] } });
  expect(second).toMatchObject({ text: '', float: 'NaN', list: [] });
  expect(new Set(Object.values(third))).toEqual(new Set([null]));
  expect((await read(file)).cells).toEqual((await read(sample('kinds.parquet'))).cells);
});

test('a CSV’s numbers and truth values are typed where that loses nothing', async () => {
  expect(
    await text('n,price,ok,code,name\n1,1.50,True,00417,\n,2.25,False,418,7 \n', { format: 'jsonl' }),
  ).toBe(
    `{"n":1,"price":1.50,"ok":true,"code":"00417","name":""}
{"n":null,"price":2.25,"ok":false,"code":"418","name":"7 "}
`,
  );
});

test('among numbers, digits that came as a string stay one', async () => {
  const repairs = [
    ['n', 0, '418'],
    ['n', 1, '6'],
  ] as const;
  expect(await text('{"n":"417"}\n{"n":5}\n', { format: 'jsonl', repairs })).toBe('{"n":"418"}\n{"n":6}\n');
});
