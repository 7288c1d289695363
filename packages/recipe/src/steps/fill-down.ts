import { blankTest, recoded } from '../cells';
import { isChosen } from '../plan';
import { cellsOf } from '../sheet';
import type { StepKind } from '../step-kind';
import { quoteAll } from '../words';

/** A blank takes the nearest value above it among the chosen rows, as one sees them in the view. */
export const fillDown: StepKind<'fillDown'> = {
  describe: ({ columns }) => `Fill down ${quoteAll(columns)}`,
  mapColumns: ({ columns }, rename) => ({ columns: columns.map(rename) }),
  change: ({ columns }) => ({ rewrites: columns }),
  sources: (_, written) => [written],
  apply: ({ columns }, sheet, plan) => ({
    written: cellsOf(sheet, columns).map((cells) => {
      const isBlank = blankTest(cells);
      const codes = cells.codes.slice();
      for (let row = 0, above = -1; row < codes.length; row++) {
        if (!isChosen(plan, row)) continue;
        if (!isBlank(row)) above = row;
        else if (above >= 0) codes[row] = codes[above];
      }
      return recoded(cells, codes);
    }),
  }),
  remembers({ columns }, sheet, plan) {
    const lastFilled = cellsOf(sheet, columns).map((cells) => {
      const isBlank = blankTest(cells);
      return cells.codes.findLastIndex((_, row) => isChosen(plan, row) && !isBlank(row));
    });
    return [...new Set(lastFilled)].filter((row) => row >= 0).sort((a, b) => a - b);
  },
};
