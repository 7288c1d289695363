import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { readCsv } from '@emend/formats';
import { generateSample } from '@emend/sample';
import { type Random, rowAt, seededRandom, type Table, TableBuilder } from '@emend/table';

export interface Benchmark {
  readonly dirty: Table;
  readonly clean: Table;
}

const SAMPLE_COLUMNS = 7;
const ERROR_SHARE = 0.04;

const digits = (count: number, random: Random) =>
  String(Math.floor(random() * 10 ** count)).padStart(count, '0');
const word = (random: Random) =>
  Array.from({ length: 4 + Math.floor(random() * 6) }, () =>
    String.fromCharCode(97 + Math.floor(random() * 26)),
  ).join('');

/** Nearly unique columns are the engine's worst case, since it works on distinct values. */
const UNIQUE_COLUMNS: { name: string; make(random: Random): string; spoil(value: string): string }[] = [
  {
    name: 'E-mail',
    make: (random) => `${word(random)}@${word(random)}.example`,
    spoil: (value) => value.replace('@', ' at '),
  },
  { name: 'Phone', make: (random) => `0${digits(10, random)}`, spoil: (value) => `tel:${value}` },
  {
    name: 'Street',
    make: (random) => `${digits(3, random)} ${word(random)} Road`,
    spoil: (value) => value.replace('Road', 'Rd.'),
  },
  {
    name: 'Total',
    make: (random) => (random() * 100_000).toFixed(2),
    spoil: (value) => value.replace('.', ','),
  },
  {
    name: 'Remark',
    make: (random) => Array.from({ length: 4 }, () => word(random)).join(' '),
    spoil: () => '',
  },
];

/** Twelve columns, six of them nearly unique: the sample's first seven, with its order number, and five more. */
function generateLarge(rows: number): Benchmark {
  const sample = generateSample({ rows });
  const random = seededRandom(1, 'unique columns');
  const header = [...sample.dirty.header.slice(0, SAMPLE_COLUMNS), ...UNIQUE_COLUMNS.map(({ name }) => name)];
  const [dirty, clean] = [new TableBuilder(header), new TableBuilder(header)];
  for (let row = 0; row < rows; row++) {
    const right = UNIQUE_COLUMNS.map(({ make }) => make(random));
    const seen = right.map((value, column) =>
      random() < ERROR_SHARE ? UNIQUE_COLUMNS[column].spoil(value) : value,
    );
    clean.add([...rowAt(sample.clean, row).slice(0, SAMPLE_COLUMNS), ...right]);
    dirty.add([...rowAt(sample.dirty, row).slice(0, SAMPLE_COLUMNS), ...seen]);
  }
  return { dirty: dirty.build(), clean: clean.build() };
}

/** `source` is `sample`, `generated:ROWS`, or a folder that holds dirty.csv and clean.csv. */
export async function loadBenchmark(source: string): Promise<Benchmark> {
  if (source === 'sample') return generateSample();
  const rows = /^generated:(\d+)$/.exec(source)?.[1];
  if (rows) return generateLarge(Number(rows));
  const read = async (file: string) => (await readCsv(createReadStream(join(source, file)))).table;
  return { dirty: await read('dirty.csv'), clean: await read('clean.csv') };
}
