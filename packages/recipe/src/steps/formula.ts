import { compileFormula, FormulaError, formulaColumns, renameInFormula } from '@emend/formula';
import { quote } from '@emend/text';
import { memoWeakly } from '@emend/values';
import { computeCells } from '../cells';
import type { StepOf } from '../schema';
import { cellsOf } from '../sheet';
import { StepError } from '../step-error';
import { ownOrNew, type StepKind } from '../step-kind';

const compiled = memoWeakly(({ formula }: StepOf<'formula'>) => {
  try {
    return compileFormula(formula, formulaColumns(formula));
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    throw new StepError(`The formula is wrong at character ${error.start + 1}. ${error.message}`);
  }
});

/** With `into`, `column` only says where the new one goes. */
export const formula: StepKind<'formula'> = {
  describe: ({ formula, column, into }) =>
    into === undefined
      ? `Set ${quote(column)} to ${quote(formula)}`
      : `Add ${quote(into)} as ${quote(formula)}`,
  mapColumns: ({ formula, column }, rename) => ({
    column: rename(column),
    formula: renameInFormula(formula, rename),
  }),
  change: ownOrNew,
  sources: ({ formula, column, into }) => [
    ...(into === undefined ? [column] : []),
    ...formulaColumns(formula),
  ],
  apply(step, sheet, plan) {
    const { reads, run } = compiled(step);
    const kept = step.into === undefined ? cellsOf(sheet, [step.column])[0] : undefined;
    return computeCells(plan, { inputs: cellsOf(sheet, reads), kept, compute: run });
  },
};
