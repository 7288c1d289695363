import { createReadStream, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { askInSequence, duplicateTruth, inlineScheduler, openFinder, type RowPair } from '@emend/engine';
import { readCsv } from '@emend/formats';
import { rowAt, type Table } from '@emend/table';
import { generatePeople } from '../packages/engine/src/duplicates/testing/people';

const DEFAULT_FOLDER = '../shared/data/duplicates';
const ANSWERS = 30;
const LARGE_ROWS = 100_000;
const SMALL_ROWS = 5000;

interface Benchmark {
  readonly table: Table;
  readonly pairs: readonly RowPair[];
  readonly ignoredColumns?: readonly number[];
}

const rounded = (figure: number, decimals = 3) => Number(figure.toFixed(decimals));

/** records.csv has each row's id in its first column, and pairs.csv has two ids a line. */
async function load(folder: string): Promise<Benchmark> {
  const read = async (file: string) => (await readCsv(createReadStream(join(folder, file)))).table;
  const [table, truth] = [await read('records.csv'), await read('pairs.csv')];
  const rowOf = new Map(Array.from({ length: table.rowCount }, (_, row) => [rowAt(table, row)[0], row]));
  const find = (id: string) => {
    const row = rowOf.get(id);
    if (row === undefined) throw new Error(`${folder} has no record ${id}`);
    return row;
  };
  const pairs = Array.from({ length: truth.rowCount }, (_, pair): RowPair => {
    const [first, second] = rowAt(truth, pair);
    return [find(first), find(second)];
  });
  return { table, pairs, ignoredColumns: [0] };
}

/** On one thread. The times run from the table in memory, through every question, to the clusters. */
async function measure({ table, pairs, ignoredColumns }: Benchmark, seed: number) {
  const truth = duplicateTruth(table.rowCount, pairs);
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  const finder = openFinder(table, { seed, scheduler: inlineScheduler, ignoredColumns });
  const { clusters } = await finder.find(await askInSequence(finder, ANSWERS, truth.answer));
  const { user, system } = process.cpuUsage(cpuStart);
  const times = { seconds: (performance.now() - start) / 1000, cpuSeconds: (user + system) / 1e6 };
  return { ...truth.score(clusters), ...times, untaught: truth.score((await finder.find([])).clusters).f1 };
}

async function summarise(benchmark: Benchmark, seeds: number) {
  const runs: Awaited<ReturnType<typeof measure>>[] = [];
  for (let seed = 1; seed <= seeds; seed++) runs.push(await measure(benchmark, seed));
  const mean = (key: keyof (typeof runs)[number]) => runs.reduce((sum, run) => sum + run[key], 0) / seeds;
  return {
    rows: benchmark.table.rowCount,
    'F1, no answers': rounded(mean('untaught')),
    P: rounded(mean('precision')),
    R: rounded(mean('recall')),
    F1: rounded(mean('f1')),
    'lowest F1': rounded(Math.min(...runs.map(({ f1 }) => f1))),
    seconds: rounded(mean('seconds'), 1),
    'CPU seconds': rounded(mean('cpuSeconds'), 1),
  };
}

/** Prints pairwise accuracy and time for each set in `folder`, if it is there, and for generated people. */
export async function benchmarkDuplicates({ seeds = 1, folder = DEFAULT_FOLDER } = {}): Promise<void> {
  const summaries: Record<string, object> = {};
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const path = join(folder, name);
    if (existsSync(join(path, 'records.csv'))) summaries[name] = await summarise(await load(path), seeds);
  }
  summaries.generated = await summarise(generatePeople(SMALL_ROWS), seeds);
  summaries['generated, one seed'] = await summarise(generatePeople(LARGE_ROWS), 1);
  console.log(`\nDuplicates: pairwise accuracy after ${ANSWERS} answers, on one thread`);
  console.table(summaries);
}
