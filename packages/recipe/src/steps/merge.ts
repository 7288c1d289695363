import { isBlank } from '@emend/table';
import { quote } from '@emend/text';
import { computeCells } from '../cells';
import { joinValues } from '../limits';
import { cellsOf } from '../sheet';
import { StepError } from '../step-error';
import type { StepKind } from '../step-kind';
import { quoteAll } from '../words';

/** Blanks are passed over, so that they leave no stray separators. */
export const merge: StepKind<'merge'> = {
  describe: ({ columns, into }) => `Merge ${quoteAll(columns)} into ${quote(into)}`,
  mapColumns: ({ columns }, rename) => ({ columns: columns.map(rename) }),
  change: ({ columns, into, keepsSource }) => ({
    adds: [into],
    after: columns,
    removes: keepsSource ? [] : columns,
  }),
  apply({ columns, separator, keepsSource }, sheet, plan) {
    if (plan.chosen && !keepsSource)
      throw new StepError(
        'To merge in only some rows, keep the columns, or the other rows would lose their values.',
      );
    return computeCells(plan, {
      inputs: cellsOf(sheet, columns),
      compute: (values) =>
        joinValues(
          values.filter((value) => !isBlank(value)),
          separator,
        ),
    });
  },
};
