import { FixError, rewriterOf } from '@emend/fixes';
import { memoWeakly } from '@emend/values';
import { rewriteCells } from '../cells';
import type { StepOf } from '../schema';
import { cellsOf } from '../sheet';
import { StepError } from '../step-error';
import type { StepKind } from '../step-kind';
import { quoteAll } from '../words';

const rewriterFor = memoWeakly((step: StepOf<'fix'>) => {
  try {
    return rewriterOf(step.fix);
  } catch (error) {
    throw error instanceof FixError ? new StepError(error.message) : error;
  }
});

export const fix: StepKind<'fix'> = {
  describe(step) {
    const kept = step.except?.flatMap(({ values }) => values) ?? [];
    const words = `${rewriterFor(step).title} in ${quoteAll(step.columns)}`;
    return kept.length > 0 ? `${words}, except ${quoteAll(kept)}` : words;
  },
  mapColumns: ({ columns, except }, rename) => ({
    columns: columns.map(rename),
    ...(except && { except: except.map(({ column, values }) => ({ column: rename(column), values })) }),
  }),
  change: ({ columns }) => ({ rewrites: columns }),
  sources: (_, written) => [written],
  apply(step, sheet, plan) {
    const { apply } = rewriterFor(step);
    const written = cellsOf(sheet, step.columns).flatMap((cells, at) => {
      const kept = new Set(
        step.except?.flatMap(({ column, values }) => (column === step.columns[at] ? values : [])),
      );
      return rewriteCells(plan, cells, (value) => (kept.has(value) ? value : apply(value))).written;
    });
    return { written };
  },
};
