// Whether a method can be trusted: the harm that it does, and how honest its confidence and its estimates are.
import { labelInSequence, methods } from '@emend/engine';
import { schedulerFor } from '@emend/engine/pool';
import { type ColumnFindings, SURE, valueAt } from '@emend/table';
import type { Benchmark } from './tables';
import { errorsIn, labeller, type Trial } from './trial';

/** A figure is NaN where it has no meaning, as recall has none in a table with no errors. */
export interface Trust {
  readonly repair: number;
  /** Of the sure proposals outside the labelled rows. Recall is a share of all the errors. */
  readonly surePrecision: number;
  readonly sureRecall: number;
  /** The share of the errors that is gone, less the new ones, once every proposal is accepted. */
  readonly errorDrop: number;
  /** Right cells with a sure proposal, per 100 cells. */
  readonly broken: number;
  /** Right cells with a less sure one, per 100 cells. */
  readonly suggested: number;
  readonly estimatedLeft: number;
  readonly left: number;
  /** The proposals outside the labelled rows. */
  readonly claims: readonly Claim[];
}

export interface Claim {
  readonly confidence: number;
  readonly isRight: boolean;
}

const squeezed = (text: string) => text.trim().replace(/\s+/g, ' ');

/** Keepers overlook stray spaces too, so tidying those that the truth still has is neither right nor wrong. */
const isSpared = (before: string, after: string, truth: string) =>
  before === truth && truth !== squeezed(truth) && squeezed(after) === squeezed(truth);

export function scoreTrust(
  tables: Benchmark,
  findings: readonly Pick<ColumnFindings, 'proposals' | 'errorsLeft'>[],
  labelledRows: ReadonlySet<number>,
): Trust {
  const { dirty, clean } = tables;
  const proposed = findings.flatMap(({ proposals }, column) =>
    [...proposals].flatMap(({ row, after, confidence }) => {
      const [before, truth] = [valueAt(dirty.columns[column], row), valueAt(clean.columns[column], row)];
      if (isSpared(before, after, truth)) return [];
      return { row, confidence, isRight: after === truth, isHarm: before === truth };
    }),
  );
  const errors = errorsIn(tables).flat().length;
  const ofErrors = (count: number) => (errors > 0 ? count / errors : Number.NaN);
  const perHundredCells = (count: number) => (100 * count) / (dirty.rowCount * dirty.columns.length);
  const isSure = ({ confidence }: Claim) => confidence >= SURE;
  const countRight = (some: readonly Claim[]) => some.filter(({ isRight }) => isRight).length;

  const claims = proposed.filter(({ row }) => !labelledRows.has(row));
  const sure = claims.filter(isSure);
  const harms = proposed.filter(({ isHarm }) => isHarm);
  const fixed = countRight(proposed);
  const estimates = findings.flatMap(({ errorsLeft }) => errorsLeft ?? []);
  return {
    repair: errors > 0 ? (2 * fixed) / (proposed.length + errors) : Number.NaN,
    surePrecision: errors === 0 ? Number.NaN : sure.length > 0 ? countRight(sure) / sure.length : 1,
    sureRecall: ofErrors(countRight(sure)),
    errorDrop: ofErrors(fixed - harms.length),
    broken: perHundredCells(harms.filter(isSure).length),
    suggested: perHundredCells(harms.filter((harm) => !isSure(harm)).length),
    estimatedLeft: estimates.length > 0 ? estimates.reduce((sum, estimate) => sum + estimate) : Number.NaN,
    left: errors - fixed + harms.length,
    claims,
  };
}

export async function measureTrust(tables: Benchmark, trial: Trial): Promise<Trust> {
  const { seed, budget, threads } = trial;
  const method = methods[trial.method];
  const scheduler = schedulerFor(tables.dirty, threads);
  try {
    const options = {
      seed,
      budget,
      scheduler,
      knownErrors: trial.knownErrors ? errorsIn(tables) : undefined,
    };
    const cleaner = method.open(tables.dirty, options);
    const labels = await labelInSequence(cleaner, method.rowsToLabel(options), labeller(tables, seed));
    return scoreTrust(tables, await cleaner.clean(labels), new Set(labels.map(({ row }) => row)));
  } finally {
    await scheduler.close();
  }
}
