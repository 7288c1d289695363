import { isBlank } from '@emend/table';
import { quote } from '@emend/text';
import { sameRows } from '../cells';
import { joinValues } from '../limits';
import { theOnlyValue } from '../merge-rules';
import { combineRows, groupsByKey, planGroups } from '../row-groups';
import { cellsOf, titlesOf } from '../sheet';
import type { StepKind } from '../step-kind';

/** The reverse of splitting into rows. Any other column in which the joined rows differ is flagged. */
export const joinRows: StepKind<'joinRows'> = {
  describe: ({ column, separator }) => `Join the rows of ${quote(column)} with ${quote(separator)}`,
  mapColumns: ({ column, keys }, rename) => ({
    column: rename(column),
    ...(keys && { keys: keys.map(rename) }),
  }),
  change: ({ column }) => ({ rewrites: [column] }),
  readsAll: () => true,
  planRows({ column, keys }, sheet, plan) {
    const others = titlesOf(sheet.columns).filter((title) => title !== column);
    const groups = keys ? groupsByKey(cellsOf(sheet, keys), plan) : sameRows(cellsOf(sheet, others), plan).of;
    let first = 0;
    return planGroups(sheet.rowCount, (row) => {
      if (groups[row] < 0 || groups[row] !== groups[first]) first = row;
      return first;
    });
  },
  apply({ column, separator }, sheet, plan) {
    const join = (values: readonly string[]) =>
      joinValues(
        values.filter((value) => !isBlank(value)),
        separator,
      );
    join.addsUp = true;
    return combineRows(sheet, plan, (title) => (title === column ? join : theOnlyValue));
  },
  waitsFrom: ({ from }) => from?.at(-1) ?? 0,
};
