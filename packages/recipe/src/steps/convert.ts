import { quote } from '@emend/text';
import { TYPE_TITLES } from '@emend/values';
import { rewriteCells } from '../cells';
import { restylerOf } from '../formats';
import { cellsOf } from '../sheet';
import { ownOrNew, type StepKind } from '../step-kind';

export const convert: StepKind<'convert'> = {
  describe: ({ column, type, style, into }) =>
    `Convert ${quote(column)} to ${TYPE_TITLES[type].toLowerCase()}, like ${quote(style)}${into ? `, in ${quote(into)}` : ''}`,
  mapColumns: ({ column }, rename) => ({ column: rename(column) }),
  change: ownOrNew,
  apply: async (step, sheet, plan) =>
    rewriteCells(plan, cellsOf(sheet, [step.column])[0], await restylerOf(step), step.into),
};
