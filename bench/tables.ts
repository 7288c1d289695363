import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { readCsv } from '@emend/formats';
import { generateSample } from '@emend/sample';
import type { Table } from '@emend/table';
import { generateTables } from './scale/generate';

export interface Benchmark {
  readonly dirty: Table;
  readonly clean: Table;
}

/** `source` is `sample`, `generated:ROWS`, or a folder that holds dirty.csv and clean.csv. */
export async function loadBenchmark(source: string): Promise<Benchmark> {
  if (source === 'sample') return generateSample();
  const rows = /^generated:(\d+)$/.exec(source)?.[1];
  if (rows) return generateTables({ rows: Number(rows) });
  const read = async (file: string) => (await readCsv(createReadStream(join(source, file)))).table;
  return { dirty: await read('dirty.csv'), clean: await read('clean.csv') };
}
