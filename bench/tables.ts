import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { readCsv } from '@emend/formats';
import { generateSample } from '@emend/sample';
import type { Table } from '@emend/table';
import { everydayTable } from './everyday/generate';
import { generateTables } from './scale/generate';

export interface Benchmark {
  readonly dirty: Table;
  readonly clean: Table;
}

/** `source` is `sample`, `generated:ROWS`, an everyday table, or a folder with clean.csv and, unless it is sound, dirty.csv. */
export async function loadBenchmark(source: string): Promise<Benchmark> {
  if (source === 'sample') return generateSample();
  const rows = /^generated:(\d+)$/.exec(source)?.[1];
  if (rows) return generateTables({ rows: Number(rows) });
  const everyday = everydayTable(source);
  if (everyday) return everyday.generate();
  const read = async (file: string) => (await readCsv(createReadStream(join(source, file)))).table;
  const clean = await read('clean.csv');
  return { dirty: existsSync(join(source, 'dirty.csv')) ? await read('dirty.csv') : clean, clean };
}
