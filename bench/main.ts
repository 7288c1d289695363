import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { type MethodName, methods } from '@emend/engine';
import type { Measurement, Trial } from './measure';

const DEFAULT_FOLDER = '../shared/data/tables';
const USAGE = `Usage: npm run bench -- [--seeds 1] [--labels 20] [--threads N] [--known-errors] [--method raha-baran] [TABLE...]
A TABLE is a folder with dirty.csv and clean.csv, or "sample", or "generated:ROWS".`;

function fail(message: string): never {
  console.error(`${message}\n${USAGE}`);
  process.exit(1);
}

function readArguments() {
  const text = { type: 'string' } as const;
  const options = {
    seeds: text,
    labels: text,
    threads: text,
    method: text,
    'known-errors': { type: 'boolean' },
  } as const;
  try {
    return parseArgs({ allowPositionals: true, options });
  } catch (error) {
    return fail((error as Error).message);
  }
}

function wholeNumber(flag: string, text: string): number {
  return /^[1-9]\d*$/.test(text) ? Number(text) : fail(`--${flag} must be a whole number from 1 up.`);
}

const hasTables = (folder: string) =>
  ['dirty.csv', 'clean.csv'].every((file) => existsSync(join(folder, file)));

function defaultSources(): string[] {
  if (!existsSync(DEFAULT_FOLDER)) return ['sample'];
  return readdirSync(DEFAULT_FOLDER)
    .map((name) => join(DEFAULT_FOLDER, name))
    .filter(hasTables);
}

function runTrial(trial: Trial): Measurement {
  const script = fileURLToPath(new URL('./measure.ts', import.meta.url));
  const args = ['--import', 'tsx', script, JSON.stringify(trial)];
  return JSON.parse(
    execFileSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }),
  );
}

const mean = (runs: Measurement[], figure: (run: Measurement) => number, decimals: number) =>
  Number((runs.reduce((sum, run) => sum + figure(run), 0) / runs.length).toFixed(decimals));

const accuracy = (runs: Measurement[]) => ({
  'detect P': mean(runs, (run) => run.detection.precision, 3),
  'detect R': mean(runs, (run) => run.detection.recall, 3),
  'detect F1': mean(runs, (run) => run.detection.f1, 3),
  'repair P': mean(runs, (run) => run.repair.precision, 3),
  'repair R': mean(runs, (run) => run.repair.recall, 3),
  'repair F1': mean(runs, (run) => run.repair.f1, 3),
});

const cost = (runs: Measurement[]) => ({
  size: runs[0].size,
  threads: runs[0].threads,
  seconds: mean(runs, (run) => run.seconds, 2),
  'peak MB': Math.round(Math.max(...runs.map((run) => run.peakMegabytes))),
});

const { values, positionals } = readArguments();
const method = (values.method ?? 'raha-baran') as MethodName;
if (!Object.hasOwn(methods, method)) fail(`There is no method called ${method}.`);
const sources = positionals.length > 0 ? positionals : defaultSources();
for (const source of sources) {
  if (!/^(sample|generated:\d+)$/.test(source) && !hasTables(source))
    fail(`${source} has no dirty.csv and clean.csv.`);
}
const seeds = Array.from({ length: wholeNumber('seeds', values.seeds ?? '1') }, (_, index) => index + 1);
const settings = {
  method,
  budget: wholeNumber('labels', values.labels ?? '20'),
  knownErrors: values['known-errors'] ?? false,
  threads: values.threads === undefined ? undefined : wholeNumber('threads', values.threads),
};

console.log(
  `${method} on ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`,
);
const results = sources.map((source) => {
  console.error(`Running ${source}`);
  return { name: basename(source), runs: seeds.map((seed) => runTrial({ ...settings, source, seed })) };
});
const byTable = <Row>(row: (runs: Measurement[]) => Row) =>
  Object.fromEntries(results.map(({ name, runs }) => [name, row(runs)]));
const allRuns = results.flatMap(({ runs }) => runs);
const stages = [...new Set(allRuns.flatMap((run) => Object.keys(run.secondsByStage)))];

console.log(`\nAccuracy, as the mean of ${seeds.length === 1 ? 'one seed' : `${seeds.length} seeds`}`);
console.table({ ...byTable(accuracy), mean: accuracy(allRuns) });
console.log('\nTime from the loaded table to the findings, and the peak memory of the process');
console.table(byTable(cost));
console.log('\nSeconds by stage');
console.table(
  Object.fromEntries(
    stages.map((stage) => [stage, byTable((runs) => mean(runs, (run) => run.secondsByStage[stage] ?? 0, 2))]),
  ),
);
