import { availableParallelism, cpus, loadavg } from 'node:os';
import { type MethodName, methods } from '@emend/engine';
import { Command, Option } from 'commander';
import { bundleCommand } from '../../apps/cli/src/testing/bundle';
import { wholeNumber } from '../whole-number';
import { runBaseline } from './run-baseline';
import { type Cost, type Outcome, runCommand } from './run-command';
import { runLibrary } from './run-library';
import { isCompared, judge, nameOf } from './targets';

interface Flags {
  readonly method: MethodName[];
  readonly rows: number[];
  readonly columns: number;
  readonly threads: number[];
  readonly seeds: number;
  readonly baseline?: string;
  readonly library?: boolean;
}

const wholeNumbers = (text: string) => text.split(',').map(wholeNumber);
const rounded = (amount: number, decimals: number) => Number(amount.toFixed(decimals));

const costRow = ({ seconds, cpuSeconds, peakMegabytes }: Cost) => ({
  seconds: rounded(seconds, 1),
  'CPU seconds': rounded(cpuSeconds, 1),
  'peak MB': Math.round(peakMegabytes),
});

function printStages(run: Outcome): void {
  console.log(
    `\n${nameOf(run)}, seed ${run.seed}: F1 ${run.detection} to detect and ${run.repair} to repair`,
  );
  const stages = Object.entries({ ...run.stages, 'In all': run });
  console.table(Object.fromEntries(stages.map(([name, cost]) => [name, costRow(cost)])));
}

/** Means over the seeds, but for memory, which is the highest. */
function combine(runs: readonly Outcome[]): Outcome {
  const mean = (key: 'seconds' | 'cpuSeconds' | 'detection' | 'repair') =>
    rounded(runs.reduce((sum, run) => sum + run[key], 0) / runs.length, 3);
  return {
    ...runs[0],
    seconds: mean('seconds'),
    cpuSeconds: mean('cpuSeconds'),
    detection: mean('detection'),
    repair: mean('repair'),
    peakMegabytes: Math.max(...runs.map((run) => run.peakMegabytes)),
    digest: runs.map((run) => run.digest).join(),
  };
}

function printSummary(runs: readonly Outcome[], seeds: number, baseline?: Cost): void {
  console.log(`\nThe whole command, ${seeds === 1 ? 'for one seed' : `as the mean of ${seeds} seeds`}`);
  const row = (run: Outcome) => ({ ...costRow(run), 'detect F1': run.detection, 'repair F1': run.repair });
  console.table(Object.fromEntries(runs.map((run) => [nameOf(run), row(run)])));
  for (const { target, measured, holds } of judge(runs, baseline?.seconds))
    console.log(`${holds ? 'Holds ' : 'MISSED'}  ${target} (${measured})`);
}

async function benchmark(flags: Flags) {
  const { method: names, rows: sizes, columns, threads: counts, seeds } = flags;
  console.log(`On ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
  console.log(`The load was ${loadavg()[0].toFixed(1)} at the start. Seconds count only on an idle machine.`);
  const plans = names.flatMap((method) =>
    sizes.flatMap((rows) => counts.map((threads) => ({ method, rows, columns, threads }))),
  );
  const command = await bundleCommand();
  const combined: Outcome[] = [];
  let baseline: Cost | undefined;
  try {
    for (const plan of plans) {
      const runs: Outcome[] = [];
      for (let seed = 1; seed <= seeds; seed++) {
        const run = await runCommand(command, { ...plan, seed });
        printStages(run);
        runs.push(run);
      }
      combined.push(combine(runs));
      if (flags.library && plan.method === 'joint') {
        const { repairs, ...cost } = await runLibrary(command, runs[0]);
        console.table({ [`The library, with ${repairs}`]: costRow(cost) });
      }
      if (flags.baseline && isCompared(runs[0])) {
        baseline = await runBaseline(flags.baseline, command.folder, runs[0]);
        console.table({ 'The baseline': costRow(baseline) });
      }
    }
  } finally {
    // A run that fails still leaves the figures of those before it.
    printSummary(combined, seeds, baseline);
    await command.remove();
  }
}

const names = Object.keys(methods);
await new Command('npm run bench:scale --')
  .addOption(new Option('--method <names...>', 'the methods to run').choices(names).default(names))
  .option('--rows <counts>', 'the sizes, with commas between', wholeNumbers, [20_000, 200_000, 1_000_000])
  .option('--columns <count>', 'the width of each table', wholeNumber, 12)
  .option('--threads <counts>', 'the numbers of threads, with commas between', wholeNumbers, [1, 2])
  .option('--seeds <count>', 'runs to take the mean of', wholeNumber, 1)
  .option('--library', 'also time cleanRows on each table')
  .option('--baseline <script>', 'another cleaner with the same flags, to run beside joint on a million rows')
  .showHelpAfterError()
  .action(benchmark)
  .parseAsync();
