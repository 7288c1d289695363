// One run of one table, in a process of its own, so that its memory and its cold start are its own too.
import { labelInSequence, methods, type Score, scoreFindings, type Watch } from '@emend/engine';
import { schedulerFor } from '@emend/engine/pool';
import { loadSource } from './sources';
import { errorsIn, labeller, type Trial } from './trial';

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
  const tables = await loadSource(source);
  const { dirty, clean } = tables;
  const known = knownErrors ? errorsIn(tables) : undefined;
  const ask = labeller(tables, seed);

  const start = performance.now();
  const { watch, secondsByStage } = stageClock();
  const scheduler = schedulerFor(dirty, threads);
  try {
    const options = { seed, budget, scheduler, knownErrors: known };
    const cleaner = methods[method].open(dirty, options);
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
