import { execFile } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type MethodName, methods } from '@emend/engine';
import { Command, Option } from 'commander';
import { benchmarkDuplicates } from './duplicates';
import type { Learning, LearningTrial } from './learning';
import type { Measurement } from './measure';
import { printCost, printCurve, printFallible, printTrust, type Run } from './report';
import { benchRules } from './rules';
import { addSource, defaultSources, loadSource, nameOf } from './sources';
import type { Trial } from './trial';
import { measureTrust, type Trust } from './trust';
import { wholeNumber, wholeNumberFrom } from './whole-number';

const PARTS = ['cost', 'curve', 'fallible', 'trust', 'rules', 'duplicates'] as const;
const CURVE = [0, 5, 10, 20, 40];
const OVERLOOKED = 0.1;
/** Raha and Baran would spend most of the benchmark's time labelling and cleaning the largest tables over again. */
const MAX_RAHA_BARAN_CELLS = 100_000;

interface Flags {
  readonly method?: MethodName;
  readonly only?: (typeof PARTS)[number];
  readonly seeds: number;
  readonly labels: number;
  readonly threads?: number;
  readonly knownErrors: boolean;
}

/** Runs `script` in a new process for each trial, so many at a time. Trials that it leaves out are dropped. */
async function runAll<Result>(script: string, trials: readonly Trial[], atOnce: number) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  const runs: (Run<Result> | null)[] = [];
  const queue = trials.entries();
  const work = async () => {
    for (const [index, trial] of queue) {
      console.error(`Running ${trial.method} on ${nameOf(trial.source)}, seed ${trial.seed}`);
      const args = ['--import', 'tsx', path, JSON.stringify(trial)];
      const result = JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
      runs[index] = result && { ...trial, ...result };
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  return runs.filter((run) => run !== null);
}

async function compareLearning(trials: readonly Trial[], flags: Flags, isLimited: boolean): Promise<void> {
  const { only, labels, threads = 1 } = flags;
  const [hasCurve, hasFallible] = [only !== 'fallible', only !== 'curve'];
  const counts = [...new Set([...(hasCurve ? CURVE : []), ...(hasFallible ? [labels] : [])])];
  const planned = trials.map(
    (trial): LearningTrial => ({
      ...trial,
      counts,
      overlooked: hasFallible ? OVERLOOKED : undefined,
      maxCells: isLimited && trial.method === 'raha-baran' ? MAX_RAHA_BARAN_CELLS : undefined,
    }),
  );
  const atOnce = Math.max(1, Math.floor(availableParallelism() / threads));
  const runs = await runAll<Learning>('./learning.ts', planned, atOnce);
  if (hasCurve) printCurve(runs, CURVE);
  if (hasFallible) printFallible(runs, labels, OVERLOOKED);
  if (runs.length < planned.length) {
    const limit = MAX_RAHA_BARAN_CELLS.toLocaleString('en');
    console.log(
      `Here raha-baran ran only on tables of under ${limit} cells. Name it, or tables, to run it on all.`,
    );
  }
}

/** Nothing is timed, so these run in this process. */
async function reportTrust(trials: readonly Trial[]): Promise<void> {
  const runs: Run<Trust>[] = [];
  for (const source of new Set(trials.map((trial) => trial.source))) {
    console.error(`Running ${trials[0].method} on ${nameOf(source)}`);
    const tables = await loadSource(source);
    for (const trial of trials.filter((each) => each.source === source))
      runs.push({ ...trial, ...(await measureTrust(tables, trial)) });
  }
  printTrust(runs);
}

async function benchmark(named: string[], flags: Flags): Promise<void> {
  const { method: chosen, only, seeds, labels: budget, threads, knownErrors } = flags;
  const sources = named.length > 0 ? named : defaultSources();
  const names = chosen ? [chosen] : (Object.keys(methods) as MethodName[]);
  const trialsOf = (method: MethodName): Trial[] =>
    sources.flatMap((source) =>
      Array.from({ length: seeds }, (_, at) => ({
        source,
        method,
        seed: at + 1,
        budget,
        knownErrors,
        threads,
      })),
    );
  console.log(`On ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
  console.log(seeds === 1 ? 'Figures are for one seed' : `Figures are the mean of ${seeds} seeds`);
  if (!only || only === 'cost') {
    // One at a time, since these are timed.
    for (const method of names) printCost(await runAll<Measurement>('./measure.ts', trialsOf(method), 1));
  }
  const isWhole = !chosen && named.length === 0;
  if (!only || only === 'curve' || only === 'fallible')
    await compareLearning(names.flatMap(trialsOf), flags, isWhole);
  if (only === 'trust') for (const method of names) await reportTrust(trialsOf(method));
  if (only ? only === 'rules' : isWhole) benchRules();
  if (only ? only === 'duplicates' : isWhole) await benchmarkDuplicates({ seeds });
}

await new Command('npm run bench --')
  .argument(
    '[tables...]',
    'folders with clean.csv and dirty.csv, "spoiled:FOLDER", "sample", "generated:ROWS", or everyday tables such as "typed:DE" and "sound:held-out"',
    addSource,
  )
  .addOption(new Option('--method <name>', 'run one method only').choices(Object.keys(methods)))
  .addOption(new Option('--only <part>', 'run one part only').choices(PARTS))
  .option('--seeds <count>', 'runs to take the mean of', wholeNumber, 1)
  .option('--labels <count>', 'the budget of rows to label', wholeNumberFrom(0), 20)
  .option('--threads <count>', 'threads for each run', wholeNumber)
  .option('--known-errors', 'give the errors, and only repair', false)
  .showHelpAfterError()
  .action(benchmark)
  .parseAsync();
