import { COMBINERS } from '../merge-rules';
import { isChosen } from '../plan';
import { combineRows, groupsByKey, planGroups } from '../row-groups';
import { cellsOf } from '../sheet';
import type { StepKind } from '../step-kind';
import { quoteAll } from '../words';

export const mergeRows: StepKind<'mergeRows'> = {
  describe: ({ keys }) => `Merge rows with the same ${quoteAll(keys)}`,
  mapColumns: ({ keys, rules }, rename) => ({
    keys: keys.map(rename),
    rules: rules.map(({ column, keep }) => ({ column: rename(column), keep })),
  }),
  change: () => ({}),
  readsAll: () => true,
  planRows({ keys }, sheet, plan, groups = groupsByKey(cellsOf(sheet, keys), plan)) {
    const firsts = new Map<number, number>();
    return planGroups(sheet.rowCount, (row) => {
      if (groups[row] < 0 || !isChosen(plan, row)) return row;
      if (!firsts.has(groups[row])) firsts.set(groups[row], row);
      return firsts.get(groups[row]) as number;
    });
  },
  apply: ({ keys, rules, otherwise }, sheet, plan) =>
    combineRows(sheet, plan, (title) => {
      // A key is not added up along with everything else.
      const usual = keys.includes(title) ? 'commonest' : otherwise;
      return COMBINERS[rules.findLast(({ column }) => column === title)?.keep ?? usual];
    }),
  runsOn: 'all',
};
