import { importRows } from '@emend/core/testing';
import { FORMAT_NAMES, readTable } from '@emend/formats';
import { rowAt } from '@emend/table';
import { expect, test } from 'vitest';
import { setUpSite } from './testing/site';

const { admin, ada, services, join } = await setUpSite();

const AWKWARD = [
  `'); DROP TABLE "Decision"; --`,
  '<img src=x onerror="alert(1)"></script>',
  '=1+1',
  '@SUM(A1)',
  'a"\r\nSet-Cookie: b=c',
  '../../up\\down',
  '%_\\',
  '.*(?<[',
  '$1 $& {0} %s',
  '__proto__',
  'nul\0 \u202Eright 🙂',
];
const table = await importRows(ada, [AWKWARD, ...AWKWARD.map((text) => AWKWARD.map(() => text))]);
const { tableId, datasetId, columnIds } = table;

async function rowsIn(response) {
  expect(response.status).toBe(200);
  const read = (await readTable(response.body)).table;
  return [read.header, ...Array.from({ length: read.rowCount }, (_, row) => rowAt(read, row))];
}

test.each(FORMAT_NAMES)('headers and values come back from %s as they went in', async (format) => {
  const [header, ...rows] = await rowsIn(await admin.get(`/internal/download/${tableId}?format=${format}`));
  expect([header, rows.map(([first]) => first)]).toEqual([AWKWARD, AWKWARD]);
});

test.each(AWKWARD)('a search for %j finds just that', async (search) => {
  const [, ...rows] = await rowsIn(
    await admin.get(`/internal/download/${tableId}?${new URLSearchParams({ search })}`),
  );
  expect(rows.map(([first]) => first)).toEqual([search]);
});

test.each(AWKWARD)('%j stays text as a comment, a file’s name and a download’s name', async (text) => {
  const on = { columnId: columnIds[0], row: AWKWARD.indexOf(text) };
  await admin.call('addComment', { tableId, on, text });
  expect((await admin.call('getCell', { tableId, ...on })).comments).toMatchObject([{ text }]);

  const uploaded = await admin.send(
    'POST',
    `/internal/upload?${new URLSearchParams({ name: text })}`,
    'a\n1',
  );
  const { uploadId } = await uploaded.json();
  expect(await services.db.upload.findUnique({ where: { id: uploadId } })).toMatchObject({ name: text });

  const named = await importRows(ada, [['a'], ['1']], { name: text });
  const { headers } = await admin.get(`/internal/download/${named.tableId}`);
  expect(headers.get('content-disposition')).toMatch(
    /^attachment; filename="([^"\\/\p{Cc}]|\\")+\.csv"(; filename\*=UTF-8''[!-~]+)?$/u,
  );
  expect(decodeURIComponent(headers.get('emend-file-name'))).toContain(text.replace(/[/\\\r\n\0]/g, '-'));
  expect(headers.has('set-cookie')).toBe(false);
});

const sheetPath = (sheet, input) =>
  `/internal/dashboard/${sheet}?${new URLSearchParams({ input: JSON.stringify(input) })}`;

test('a dashboard’s CSV keeps text whole, and disarms formulas', async () => {
  const edited = await importRows(ada, [['=head'], ...AWKWARD.map(() => ['-old'])], { name: '+table' });
  for (const [row, text] of AWKWARD.entries()) await edited.set(row, 0, text);
  const validator = await edited.join('@validator', 'validator');
  for (const row of AWKWARD.keys()) await validator.judge(row, 0, 'accept');

  const response = await admin.get(sheetPath('cells', { datasetId: edited.datasetId, show: 'verdicts' }));
  expect(response.headers.get('content-disposition')).toBe('attachment; filename="cells.csv"');
  const [header, ...rows] = await rowsIn(response);
  const column = (name) => new Set(rows.map((row) => row[header.indexOf(name)]));
  expect(['Table', 'Column', 'Before', 'Person'].flatMap((name) => [...column(name)])).toEqual([
    "'+table",
    "'=head",
    "'-old",
    "'@validator",
  ]);
  expect(column('After')).toEqual(new Set(AWKWARD.map((text) => text.replace(/^[=@]/, "'$&"))));
});

test('a dashboard’s CSV is refused to outsiders, and for a name or input that is not one', async () => {
  const { browser: outsider } = await join();
  const responses = [
    await admin.get(sheetPath('people', { datasetId })),
    await outsider.get(sheetPath('people', { datasetId })),
    await admin.get(sheetPath('people', { datasetId }), { cookie: null }),
    await admin.get(sheetPath('constructor', { datasetId })),
    await admin.get(sheetPath('people', { datasetId: AWKWARD[0] })),
    await admin.get('/internal/dashboard/people?input={'),
  ];
  expect(responses.map(({ status }) => status)).toEqual([200, 404, 401, 404, 400, 400]);
});
