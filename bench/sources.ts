import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { rowAt, tableFromRows } from '@emend/table';
import { hashOf } from '@emend/text';
import { InvalidArgumentError } from 'commander';
import { everydayTable, everydayTables } from './everyday/generate';
import { spoil } from './spoil';
import { type Benchmark, loadBenchmark } from './tables';

const DEFAULT_FOLDER = '../shared/data/tables';
const BUILT_IN = /^(sample|generated:\d+)$/;
const SPOILED = 'spoiled:';
const SPOILED_ROWS = 3000;
/** The prior is fitted on tables spoiled with lower seeds. */
const FIRST_SPOILING_SEED = 100;

const folderOf = (source: string) => (source.startsWith(SPOILED) ? source.slice(SPOILED.length) : source);
const folderName = (source: string) => basename(resolve(folderOf(source)));

const isSource = (source: string): boolean =>
  BUILT_IN.test(source) ||
  everydayTable(folderOf(source)) !== undefined ||
  existsSync(join(folderOf(source), 'clean.csv'));

/** The tables that an argument names: one, a group of everyday tables, or none. */
const sourcesIn = (name: string): string[] =>
  isSource(name) ? [name] : everydayTables.filter(({ group }) => group === name).map(({ source }) => source);

export function addSource(source: string, earlier: string[] = []): string[] {
  const sources = sourcesIn(source);
  if (sources.length === 0) throw new InvalidArgumentError('It is no built-in table, and has no clean.csv.');
  return [...earlier, ...sources];
}

export const nameOf = (source: string): string =>
  (source.startsWith(SPOILED) ? SPOILED : '') + folderName(source);

export function defaultSources(): string[] {
  if (!existsSync(DEFAULT_FOLDER)) return ['sample'];
  return readdirSync(DEFAULT_FOLDER)
    .map((name) => join(DEFAULT_FOLDER, name))
    .filter(isSource);
}

/** Whatever `loadBenchmark` reads, or `spoiled:FOLDER`: the top of that folder's clean table, with new errors. */
export async function loadSource(source: string): Promise<Benchmark> {
  if (!source.startsWith(SPOILED)) return loadBenchmark(source);
  const whole = (await loadBenchmark(folderOf(source))).clean;
  const rows = Array.from({ length: Math.min(SPOILED_ROWS, whole.rowCount) }, (_, row) => rowAt(whole, row));
  const clean = tableFromRows(whole.header, rows);
  return { dirty: spoil(clean, FIRST_SPOILING_SEED + (hashOf(folderName(source)) >>> 0)), clean };
}
