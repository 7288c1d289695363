// How one table's accuracy depends on its labels. Nothing is timed, so one open cleaner serves every figure.
import { labelInSequence, methods, scoreFindings } from '@emend/engine';
import { schedulerFor } from '@emend/engine/pool';
import type { LabelledRow } from '@emend/table';
import { loadSource } from './sources';
import { errorsIn, labeller, type Trial } from './trial';

export interface LearningTrial extends Trial {
  /** The numbers of labelled rows, in all, to clean with. */
  readonly counts: readonly number[];
  /** Also cleans with `budget` rows from a labeller who overlooks each error with this chance. */
  readonly overlooked?: number;
  /** A table with this many cells or more is left out. */
  readonly maxCells?: number;
}

export type Scores = ReturnType<typeof scoreFindings>;

export interface Learning {
  readonly byCount: Record<number, Scores>;
  readonly fallible?: Scores;
}

async function learn(trial: LearningTrial): Promise<Learning | null> {
  const { source, method, seed, budget, threads = 1, counts, overlooked, maxCells } = trial;
  const tables = await loadSource(source);
  const { dirty, clean } = tables;
  if (maxCells && dirty.rowCount * dirty.columns.length >= maxCells) return null;
  const knownErrors = trial.knownErrors ? errorsIn(tables) : undefined;
  const scheduler = schedulerFor(dirty, threads);
  try {
    const cleaner = methods[method].open(dirty, { seed, budget, scheduler, knownErrors });
    const score = async (labels: LabelledRow[]) => scoreFindings(dirty, clean, await cleaner.clean(labels));
    const labels = await labelInSequence(cleaner, Math.max(...counts), labeller(tables, seed));
    const byCount: Learning['byCount'] = {};
    for (const count of counts) byCount[count] = await score(labels.slice(0, count));
    if (!overlooked) return { byCount };
    const careless = await labelInSequence(cleaner, budget, labeller(tables, seed, overlooked));
    return { byCount, fallible: await score(careless) };
  } finally {
    await scheduler.close();
  }
}

console.log(JSON.stringify(await learn(JSON.parse(process.argv[2]))));
