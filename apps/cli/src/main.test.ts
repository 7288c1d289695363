import { createReadStream, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readCsv, writeCsv } from '@emend/formats';
import { rowAt, type Table, tableFromRows } from '@emend/table';
import { describe, expect, test } from 'vitest';
import { emend, node, sample, scratch } from './testing/command';

const rowsOf = (table: Table) => Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));
const [dirty, clean] = [rowsOf(sample.dirty), rowsOf(sample.clean)];
const wrongCells = dirty.flatMap((values, row) =>
  values.flatMap((value, column) => (value === clean[row][column] ? [] : [{ row, column }])),
);
const text = (path: string) => readFileSync(path, 'utf8');

async function cleanSample(at: (name: string) => string, flags: string[] = [], command = emend) {
  const files = ['--truth', at('clean.csv'), '--out', at('out.csv'), '--report', at('report.json')];
  const run = await command('clean', at('dirty.csv'), ...files, '--labels', '6', ...flags);
  expect(run).toMatchObject({ code: 0, stderr: '' });
  const { table } = await readCsv(createReadStream(at('out.csv')));
  return { stdout: run.stdout, table, report: JSON.parse(text(at('report.json'))) };
}

describe('with --truth', () => {
  test.each([
    { flags: [], method: 'joint', asked: 6, errorsLeft: expect.any(Number) },
    { flags: ['--method', 'raha-baran'], method: 'raha-baran', asked: 12, errorsLeft: null },
  ])(
    'the output, the report and the scores of $method tell one story',
    async ({ flags, method, asked, errorsLeft }) => {
      const { stdout, table, report } = await cleanSample(scratch(), ['--seed', '7', ...flags]);
      expect(report).toMatchObject({ method, errorsLeft, seed: 7, engineVersion: expect.any(String) });
      expect(new Set(report.labelledRows).size).toBe(asked);

      const expected = structuredClone(dirty);
      for (const { row, column, before, after, confidence, reason, pattern } of report.repairs) {
        expect(before).toBe(dirty[row][column]);
        expect([confidence >= 0 && confidence <= 1, reason.length > 0, pattern.length > 0]).toEqual([
          true,
          true,
          true,
        ]);
        expected[row][column] = after;
      }
      expect([table.header, rowsOf(table)]).toEqual([sample.dirty.header, expected]);
      for (const row of report.labelledRows) expect(rowAt(table, row)).toEqual(clean[row]);

      const found = report.flags.filter(
        ({ row, column }) => dirty[row][column] !== clean[row][column],
      ).length;
      const f1 = (hits: number, claims: unknown[]) =>
        ((2 * hits) / (claims.length + wrongCells.length)).toFixed(3);
      const repairF1 = (changes) =>
        f1(changes.filter(({ row, column, after }) => after === clean[row][column]).length, changes);
      const { flags: flagged, repairs, suggestions } = report;
      expect(stdout).toContain(`with ${repairs.length} repairs`);
      expect(stdout).toMatch(
        new RegExp(
          `Detection .* F1 ${f1(found, flagged)}\nWritten .* F1 ${repairF1(repairs)}\nRepair .* F1 ${repairF1([...repairs, ...suggestions])}`,
        ),
      );
      expect(report.repairs.some(({ row }) => !report.labelledRows.includes(row))).toBe(true);
    },
  );

  test('only sure repairs are written, unless --min-confidence moves the line', async () => {
    const at = scratch();
    const { report: all } = await cleanSample(at, ['--min-confidence', '0']);
    expect(all.suggestions).toEqual([]);
    expect(all.repairs.some(({ confidence }) => confidence < 1)).toBe(true);
    for (const [flags, line] of [
      [[], 0.9],
      [['--min-confidence', '1'], 1],
    ]) {
      const { report, stdout } = await cleanSample(at, flags);
      const held = all.repairs.filter(({ confidence }) => confidence < line);
      expect(report.suggestions).toEqual(held);
      expect(report.repairs).toEqual(all.repairs.filter(({ confidence }) => confidence >= line));
      expect(Number(/Not written: (\d+) suggestion/.exec(stdout)?.[1] ?? 0)).toBe(held.length);
      const unrepaired = held.reduce((sum, { confidence }) => sum + confidence, 0);
      expect(Math.abs(report.errorsLeft - all.errorsLeft - unrepaired)).toBeLessThan(1);
    }
  });

  test('only the truth of the labelled rows matters', async () => {
    const at = scratch();
    const { report } = await cleanSample(at);
    const hidden = dirty.map((values, row) => (report.labelledRows.includes(row) ? clean[row] : values));
    writeFileSync(at('clean.csv'), [...writeCsv(tableFromRows(sample.clean.header, hidden))].join(''));
    expect((await cleanSample(at)).report).toEqual(report);
  });

  test('a label that the others contradict is named, and stands', async () => {
    const overlooked = 6;
    const weights = (hasUnit: (row: number) => boolean) =>
      `weight\n${Array.from({ length: 30 }, (_, row) => `${10 + (row % 4)}${hasUnit(row) ? ' kg' : ''}\n`).join('')}`;
    const truth = weights((row) => row === overlooked);
    const at = scratch({ 'dirty.csv': weights((row) => row % 3 === 0), 'clean.csv': truth });
    const files = ['--truth', at('clean.csv'), '--out', at('out.csv'), '--report', at('report.json')];
    const { code, stderr } = await emend('clean', at('dirty.csv'), ...files, '--labels', '30');
    const { doubts } = JSON.parse(text(at('report.json')));
    expect(doubts).toEqual([{ row: overlooked, column: 0, reason: expect.any(String) }]);
    expect([code, stderr]).toEqual([0, `Check your label of weight in row 7: ${doubts[0].reason}\n`]);
    expect(text(at('out.csv'))).toBe(truth);
  });

  test('--known-errors flags just the wrong cells, and scores only repair', async () => {
    const { report, stdout } = await cleanSample(scratch(), ['--known-errors']);
    expect(report.flags).toMatchObject(wrongCells);
    expect(report.labelledRows).toHaveLength(6);
    expect(stdout).toMatch(/\.\nWritten .*\nRepair .*\n$/);
  });

  test('the bundle, on two threads, agrees with the source on one', async () => {
    const at = scratch();
    const fromSource = (...args) => node(['--import', 'tsx', 'src/main.ts', ...args]);
    const bundled = await cleanSample(at, ['--threads', '2']);
    expect(bundled).toEqual(await cleanSample(at, ['--threads', '1'], fromSource));
  });
});

describe('with --label-file', () => {
  const labelFile = (rows: number[]) =>
    [
      ...writeCsv(
        tableFromRows(
          ['row', ...sample.clean.header],
          rows.map((row) => [`${row + 1}`, ...clean[row]]),
        ),
      ),
    ].join('');

  test('the rows that --truth was asked about give the same result, with no terminal', async () => {
    const at = scratch();
    const { report } = await cleanSample(at);
    writeFileSync(at('labels.csv'), labelFile(report.labelledRows));
    const files = ['--label-file', at('labels.csv'), '--out', at('again.csv'), '--report', at('again.json')];
    expect((await emend('clean', at('dirty.csv'), ...files)).code).toBe(0);
    expect([text(at('again.csv')), JSON.parse(text(at('again.json')))]).toEqual([
      text(at('out.csv')),
      report,
    ]);
  });

  test.each([
    ['--method raha-baran', 2],
    ['--labels 1', 2],
    ['--truth clean.csv', 2],
    ['--truth clean.csv --labels 5', 5],
    ['--labels 5', undefined],
  ])('two rows and %s make %s labels', async (line, count) => {
    const at = scratch({ 'labels.csv': labelFile([8, 3]) });
    const words = `dirty.csv --label-file labels.csv --out out.csv --report report.json ${line}`.split(' ');
    const { code, stderr } = await emend(
      'clean',
      ...words.map((word) => (word.includes('.') ? at(word) : word)),
    );
    if (count === undefined)
      return expect([code, stderr]).toEqual([2, expect.stringContaining('no terminal to ask for more')]);
    const { labelledRows } = JSON.parse(text(at('report.json')));
    expect([labelledRows.length, labelledRows.slice(0, 2)]).toEqual([count, [8, 3]]);
  });
});

test('a column that is left alone changes only where it was labelled', async () => {
  const at = scratch();
  const learnt = ({ repairs, labelledRows }) => repairs.filter(({ row }) => !labelledRows.includes(row));
  const [{ column }] = learnt((await cleanSample(at)).report);
  const { report } = await cleanSample(at, ['--leave-alone', sample.dirty.header[column]]);
  expect(learnt(report).filter((repair) => repair.column === column)).toEqual([]);
});

describe('awkward files', () => {
  test('rows set aside are shown safely, and go back in their place', async () => {
    const file = 'id,name\n1,Acme\n2,Bolt,\x1b[2J\n3,Core\n';
    const at = scratch({ 'dirty.csv': file });
    const { code, stderr } = await emend('clean', at('dirty.csv'), '--out', at('out.csv'), '--labels', '0');
    expect(stderr).toContain('Set aside line 3');
    expect(stderr).toContain('line 3: 2,Bolt,\\u{1B}[2J');
    expect([code, text(at('out.csv'))]).toEqual([0, file]);
  });

  test('flags say how a file was saved', async () => {
    const at = scratch({ 'dirty.csv': Buffer.from('x\ty\nid\tname\n1\tCafé, €\n', 'utf16le') });
    const flags = ['--separator', 'TAB', '--encoding', 'utf-16', '--header-line', '2', '--labels', '0'];
    expect((await emend('clean', at('dirty.csv'), '--out', at('out.csv'), ...flags)).code).toBe(0);
    expect(text(at('out.csv'))).toBe('id,name\n1,"Café, €"\n');
  });
});

test.each([
  ['dirty.csv --out out.csv', 2, /no terminal.*--truth.*--labels 0/],
  ['dirty.csv --out out.csv --known-errors', 2, /needs --truth/],
  ['dirty.csv --labels 0', 2, /--out/],
  ['dirty.csv --out out.csv --labels 2.5', 2, /whole number from 0/],
  ['dirty.csv --out out.csv --min-confidence 90', 2, /from 0 to 1/],
  ['dirty.csv --out out.csv --method magic', 2, /raha-baran/],
  ['dirty.csv --out clean.csv --truth clean.csv', 2, /--out would overwrite the --truth file/],
  ['dirty.csv --out out.csv --labels 0 --review', 2, /no terminal to --review/],
  ['dirty.csv --out out.csv --labels 0 --label-key id', 2, /needs --label-file/],
  ['dirty.csv --out short.csv --label-file short.csv', 2, /--out would overwrite the --label-file/],
  ['dirty.csv --out out.csv --label-file short.csv', 1, /short.csv: The table has no column "a"/],
  ['short.csv --out out.csv --labels 0 --never-fill c', 2, /no column "c" for --never-fill. It has "a", "b"/],
  ['absent.csv --out out.csv --labels 0', 1, /Cannot read .*absent.csv: no such file/],
  [
    'dirty.csv --out out.csv --truth short.csv',
    1,
    /has 1 row and 2 columns, but .* has 200 rows and 9 columns/,
  ],
  ['header.csv --out out.csv --labels 0', 1, /line 1 has no rows under it/],
  ['latin.csv --out out.csv --labels 0 --encoding utf8', 1, /latin.csv: Line 2 .*--encoding/],
])('emend clean %s exits with %i, and writes nothing', async (line, code, message) => {
  const at = scratch({
    'short.csv': 'a,b\n1,2\n',
    'header.csv': 'a,b\n',
    'latin.csv': Buffer.from('a\né\n', 'latin1'),
  });
  const contents = () => readdirSync(at()).map((name) => [name, text(at(name))]);
  const before = contents();
  const run = await emend(
    'clean',
    ...line.split(' ').map((word) => (word.endsWith('.csv') ? at(word) : word)),
  );
  expect(run).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
  expect(run.stderr.trim().split('\n')).toHaveLength(1);
  expect(contents()).toEqual(before);
});
