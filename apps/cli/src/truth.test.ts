import { writeFileSync } from 'node:fs';
import { writeCsv } from '@emend/formats';
import { labelFor, tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from './testing/command';
import { labelFromTruth, readTruth } from './truth';

const HEADER = ['Id', 'Name'];
const readingOf = (rows) => ({ table: tableFromRows(HEADER, rows), settings: { headerLine: 1 } });
const cell = fc.constantFrom(
  '',
  'a',
  'a ',
  'é',
  'a,b',
  'say "a"',
  'two\nlines',
  'a longer text',
  'a longer test',
);

test.each(['csv', 'jsonl'])(
  'a truth in %s gives each row the label that comparing its cells would',
  async (format) => {
    const path = scratch()(`truth.${format}`);
    const property = fc.asyncProperty(
      fc.array(fc.tuple(cell, cell), { minLength: 7, maxLength: 7 }),
      async (pairs) => {
        // More rows than are read at once.
        const side = (at) =>
          Array.from({ length: 1100 }, (_, row) => [
            `R${row + (at && row % 100 === 0 ? 1 : 0)}`,
            pairs[row % 7][at],
          ]);
        const [seen, right] = [side(0), side(1)];
        const lines =
          format === 'csv'
            ? [...writeCsv(tableFromRows(HEADER, right))]
            : right.map(([Id, Name]) => `${JSON.stringify({ Id, Name })}\n`);
        writeFileSync(path, lines.join(''));
        const truth = await readTruth(path, readingOf(seen));
        expect(seen.map((_, row) => labelFromTruth(truth, row).cells)).toEqual(
          seen.map((cells, row) => cells.map((value, column) => labelFor(value, right[row][column]))),
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 8 });
  },
);

test.each([
  ['Id,Name\n1,a\n', '1 row and 2 columns'],
  ['Id,Name\n1,a\n2,b\n3,c\n', '3 rows and 2 columns'],
  ['Id\n1\n2\n', '2 rows and 1 column'],
  ['Id,Name,More\n1,a,x\n2,b,y\n', '2 rows and 3 columns'],
])('a truth of another shape is refused: %j', async (text, shape) => {
  const reading = readingOf([
    ['1', 'a'],
    ['2', 'b'],
  ]);
  await expect(readTruth(scratch({ 'truth.csv': text })('truth.csv'), reading)).rejects.toThrow(
    `has ${shape}, but the table to clean has 2 rows and 2 columns`,
  );
});
