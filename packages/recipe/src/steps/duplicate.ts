import { quote } from '@emend/text';
import { rewriteCells } from '../cells';
import { cellsOf } from '../sheet';
import { ownOrNew, type StepKind } from '../step-kind';

export const duplicate: StepKind<'duplicate'> = {
  describe: ({ column, into }) => `Copy ${quote(column)} to ${quote(into)}`,
  mapColumns: ({ column }, rename) => ({ column: rename(column) }),
  change: ownOrNew,
  apply({ column, into }, sheet, plan) {
    const [cells] = cellsOf(sheet, [column]);
    return plan.chosen ? rewriteCells(plan, cells, (value) => value, into) : { written: [cells] };
  },
};
