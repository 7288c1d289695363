import { counted, quote } from '@emend/text';
import { memoWeakly } from '@emend/values';
import { rewriteCells } from '../cells';
import type { StepOf } from '../schema';
import { cellsOf } from '../sheet';
import { ownOrNew, type StepKind } from '../step-kind';

const pairsOf = memoWeakly(({ pairs }: StepOf<'map'>) => new Map(pairs));

export const map: StepKind<'map'> = {
  describe: ({ column, pairs }) => `Replace ${counted(pairs.length, 'known value')} in ${quote(column)}`,
  mapColumns: ({ column }, rename) => ({ column: rename(column) }),
  change: ownOrNew,
  apply(step, sheet, plan) {
    const pairs = pairsOf(step);
    return rewriteCells(plan, cellsOf(sheet, [step.column])[0], (value) => pairs.get(value) ?? value);
  },
};
