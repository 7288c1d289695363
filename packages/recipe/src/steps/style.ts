import { quote } from '@emend/text';
import { memoWeakly } from '@emend/values';
import { rewriteCells } from '../cells';
import { openStyle } from '../house-style';
import { cellsOf } from '../sheet';
import { ownOrNew, type StepKind } from '../step-kind';

const restylerOf = memoWeakly(openStyle);

export const style: StepKind<'style'> = {
  describe: ({ column, type, style }) =>
    type === 'text'
      ? `Remove stray spaces in ${quote(column)}`
      : `Write ${quote(column)} like ${quote(style)}`,
  mapColumns: ({ column }, rename) => ({ column: rename(column) }),
  change: ownOrNew,
  apply: async (step, sheet, plan) =>
    rewriteCells(plan, cellsOf(sheet, [step.column])[0], await restylerOf(step)),
};
