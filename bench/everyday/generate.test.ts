import { rowAt, type Table } from '@emend/table';
import { tidySpaces } from '@emend/text';
import { expect, test } from 'vitest';
import { errorsIn } from '../trial';
import { everydayTables } from './generate';

const WRONG_SHARES: Record<string, [least: number, most: number]> = {
  typed: [0.1, 0.3],
  sound: [0, 0],
  messy: [0.005, 0.05],
};

const rowsOf = (table: Table) => Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));

test.each(everydayTables)(
  '$source has two sides that align, and a tidy clean one',
  ({ source, generate }) => {
    const { dirty, clean } = generate();
    expect([dirty.header, dirty.rowCount]).toEqual([clean.header, clean.rowCount]);
    const [least, most] = WRONG_SHARES[source.split(':')[0]];
    const share = errorsIn({ dirty, clean }).flat().length / (clean.rowCount * clean.columns.length);
    expect(share).toBeGreaterThanOrEqual(least);
    expect(share).toBeLessThanOrEqual(most);
    expect(clean.columns.flatMap(({ values }) => values.filter((text) => tidySpaces(text) !== text))).toEqual(
      [],
    );
  },
);

test.each(everydayTables.filter(({ source }) => source.startsWith('typed:')))(
  'no spelling in $source stands for two values',
  ({ generate }) => {
    const { dirty, clean } = generate();
    const truth = rowsOf(clean);
    const meanings = dirty.columns.map(() => new Map<string, string>());
    const clashes = rowsOf(dirty).flatMap((cells, row) =>
      cells.filter((text, column) => {
        const earlier = meanings[column].get(text) ?? truth[row][column];
        meanings[column].set(text, earlier);
        return earlier !== truth[row][column];
      }),
    );
    expect(clashes).toEqual([]);
  },
);

test.each(everydayTables.filter(({ source }) => source.endsWith(':DE')))(
  '$source is the same every time',
  ({ generate }) => expect(rowsOf(generate().dirty)).toEqual(rowsOf(generate().dirty)),
);
