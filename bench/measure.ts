// One run of one table, in a process of its own, so that its memory and its cold start are its own too.
import {
  labelInSequence,
  type MethodName,
  methods,
  type Score,
  scoreFindings,
  type Watch,
} from '@emend/engine';
import { schedulerFor } from '@emend/engine/pool';
import { labelFor, valueAt } from '@emend/table';
import { loadBenchmark } from './tables';

export interface Trial {
  readonly source: string;
  readonly method: MethodName;
  readonly seed: number;
  readonly budget: number;
  readonly knownErrors: boolean;
  readonly threads?: number;
}

export interface Measurement {
  readonly size: string;
  readonly threads: number;
  readonly detection: Score;
  readonly repair: Score;
  /** From the table in memory to the findings. */
  readonly seconds: number;
  readonly secondsByStage: Record<string, number>;
  readonly peakMegabytes: number;
}

/** Charges the time until each report to the stage of the report before it. */
function stageClock() {
  const secondsByStage: Record<string, number> = {};
  let [current, since] = ['', performance.now()];
  const watch: Watch = {
    onProgress({ stage }) {
      const now = performance.now();
      current ||= stage;
      secondsByStage[current] = (secondsByStage[current] ?? 0) + (now - since) / 1000;
      [current, since] = [stage, now];
    },
  };
  return { watch, secondsByStage };
}

async function measure({ source, method, seed, budget, knownErrors, threads }: Trial): Promise<Measurement> {
  const { dirty, clean } = await loadBenchmark(source);
  const labelAt = (row: number, column: number) =>
    labelFor(valueAt(dirty.columns[column], row), valueAt(clean.columns[column], row));
  const wrongRows = (column: number) =>
    [...dirty.columns[column].codes.keys()].filter((row) => labelAt(row, column).kind !== 'right');
  const known = knownErrors ? dirty.columns.map((_, column) => wrongRows(column)) : undefined;

  const start = performance.now();
  const { watch, secondsByStage } = stageClock();
  const scheduler = schedulerFor(dirty, threads);
  try {
    const options = { seed, budget, scheduler, knownErrors: known };
    const cleaner = methods[method].open(dirty, options);
    const ask = async (row: number) => ({
      row,
      cells: dirty.columns.map((_, column) => labelAt(row, column)),
    });
    const labels = await labelInSequence(cleaner, methods[method].rowsToLabel(options), ask, watch);
    const findings = await cleaner.clean(labels, watch);
    const seconds = (performance.now() - start) / 1000;
    return {
      ...scoreFindings(dirty, clean, findings),
      size: `${dirty.rowCount} × ${dirty.columns.length}`,
      threads: scheduler.threads,
      seconds,
      secondsByStage,
      peakMegabytes: process.resourceUsage().maxRSS / 1024,
    };
  } finally {
    await scheduler.close();
  }
}

console.log(JSON.stringify(await measure(JSON.parse(process.argv[2]))));
