import { seededRandom, type Table, tableFromRows } from '@emend/table';
import type { Country, Topic } from './country';

export type Row = Record<string, string>;

export function drawRows(name: string, country: Country, topics: readonly Topic[], rowCount: number): Row[] {
  const random = seededRandom(1, name, country.locale);
  return Array.from({ length: rowCount }, (_, row) =>
    Object.assign({ Id: `${1001 + row}` }, ...topics.map((topic) => topic(country, random))),
  );
}

export const tableOf = (rows: readonly Row[]): Table =>
  tableFromRows(Object.keys(rows[0]), rows.map(Object.values));

/** A table with no errors. */
export function soundTable(country: Country, rowCount: number) {
  const clean = tableOf(drawRows('sound', country, country.topics, rowCount));
  return { dirty: clean, clean };
}
