import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeCsv } from '@emend/formats';
import { seededRandom, TableBuilder } from '@emend/table';
import { pick } from '../spoil';
import { ORDER_COLUMNS, orderMaker } from './orders';

export interface Shape {
  readonly rows: number;
  /** Twelve unless given. A wider table is unrelated tables of orders, side by side. */
  readonly columns?: number;
  readonly seed?: number;
}

const ERROR_SHARE = 0.05;
const CACHE = join(tmpdir(), 'emend-scale');
/** A change to any of these makes new files. */
const SOURCES = ['./generate.ts', './orders.ts', '../spoil.ts'];

/** A smaller table is the top of a larger one with the same seed. */
export function generateTables({ rows, columns = ORDER_COLUMNS.length, seed = 1 }: Shape) {
  const width = ORDER_COLUMNS.length;
  const makers = Array.from({ length: Math.ceil(columns / width) }, (_, block) => orderMaker(seed, block));
  const header = makers
    .flatMap((_, block) => ORDER_COLUMNS.map(({ name }) => (block === 0 ? name : `${name} ${block + 1}`)))
    .slice(0, columns);
  const rightRow = (row: number) => makers.flatMap((make) => make(row)).slice(0, columns);
  const random = seededRandom(seed, 'mistakes');
  const [dirty, clean] = [new TableBuilder(header), new TableBuilder(header)];
  let previous = rightRow(0);
  for (let row = 0; row < rows; row++) {
    const right = rightRow(row + 1);
    const spoil = (value: string, column: number) => {
      const { mistakes } = ORDER_COLUMNS[column % width];
      let wrong = value;
      while (wrong === value) wrong = pick(mistakes, random)(value, previous[column], random);
      return wrong;
    };
    clean.add(right);
    dirty.add(right.map((value, column) => (random() < ERROR_SHARE ? spoil(value, column) : value)));
    previous = right;
  }
  return { dirty: dirty.build(), clean: clean.build() };
}

/** The paths of the table's two CSV files, which are written on first use and kept in the temporary folder. */
export async function generateFiles(shape: Shape): Promise<{ dirty: string; clean: string }> {
  const { rows, columns = ORDER_COLUMNS.length, seed = 1 } = shape;
  const version = createHash('sha256');
  for (const source of SOURCES) version.update(readFileSync(new URL(source, import.meta.url)));
  const folder = join(CACHE, `${rows}x${columns}-seed${seed}-${version.digest('hex').slice(0, 8)}`);
  if (!existsSync(folder)) {
    await mkdir(CACHE, { recursive: true });
    const draft = await mkdtemp(join(CACHE, 'draft-'));
    try {
      for (const [name, table] of Object.entries(generateTables(shape)))
        await writeFile(join(draft, `${name}.csv`), writeCsv(table));
      // Another process may have made the same files meanwhile.
      if (!existsSync(folder)) await rename(draft, folder);
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }
  return { dirty: join(folder, 'dirty.csv'), clean: join(folder, 'clean.csv') };
}
