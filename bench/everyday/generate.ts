import type { Table } from '@emend/table';
import { development } from './development';
import { heldOut } from './held-out';
import { messyTable } from './messy';
import { soundTable } from './sound';
import { typedTable } from './typed';

const ROWS = 1200;
const SETS = { development, 'held-out': heldOut };
const FAMILIES = { typed: typedTable, sound: soundTable, messy: messyTable };

interface EverydayTable {
  /** As the benchmark names it: `typed:DE`. */
  readonly source: string;
  /** Its family and set: `typed:development`. */
  readonly group: string;
  readonly folder: string;
  generate(): { dirty: Table; clean: Table };
}

export const everydayTables: readonly EverydayTable[] = Object.entries(SETS).flatMap(([set, countries]) =>
  Object.entries(FAMILIES).flatMap(([family, generate]) =>
    Object.entries(countries).map(([code, country]) => ({
      source: `${family}:${code}`,
      group: `${family}:${set}`,
      folder: `${set}/${family}/${code}`,
      generate: () => generate(country, ROWS),
    })),
  ),
);

export const everydayTable = (name: string): EverydayTable | undefined =>
  everydayTables.find(({ source }) => source === name);
