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
  describe: (step) => `${rewriterFor(step).title} in ${quoteAll(step.columns)}`,
  mapColumns: ({ columns }, rename) => ({ columns: columns.map(rename) }),
  change: ({ columns }) => ({ rewrites: columns }),
  sources: (_, written) => [written],
  apply(step, sheet, plan) {
    const { apply } = rewriterFor(step);
    return {
      written: cellsOf(sheet, step.columns).flatMap((cells) => rewriteCells(plan, cells, apply).written),
    };
  },
};
