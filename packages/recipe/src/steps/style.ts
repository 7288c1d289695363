import { quote } from '@emend/text';
import { rewriteCells } from '../cells';
import { restylerOf } from '../formats';
import { cellsOf } from '../sheet';
import { ownOrNew, type StepKind } from '../step-kind';

export const style: StepKind<'style'> = {
  describe: ({ column, style }) => `Write ${quote(column)} like ${quote(style)}`,
  mapColumns: ({ column }, rename) => ({ column: rename(column) }),
  change: ownOrNew,
  apply: async (step, sheet, plan) =>
    rewriteCells(plan, cellsOf(sheet, [step.column])[0], await restylerOf(step)),
};
