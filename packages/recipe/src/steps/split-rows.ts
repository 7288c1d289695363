import { ColumnBuilder, textsOf, valueAt } from '@emend/table';
import { itemsOf, quote } from '@emend/text';
import { checkRowCount } from '../limits';
import { isChosen, misfit } from '../plan';
import { cellsOf } from '../sheet';
import type { StepKind } from '../step-kind';

/**
 * Items lose the spaces at their ends, and blank ones are passed over. Where the plan was made on other values, the last
 * row takes any items that are left over.
 */
export const splitRows: StepKind<'splitRows'> = {
  describe: ({ column, separator }) => `Split ${quote(column)} into rows at ${quote(separator)}`,
  mapColumns: ({ column }, rename) => ({ column: rename(column) }),
  change: ({ column }) => ({ rewrites: [column] }),
  planRows({ column, separator }, sheet, plan) {
    const [cells] = cellsOf(sheet, [column]);
    const countOfCode = new Uint32Array(textsOf(cells).length);
    const counts = cells.codes.map((code, row) => {
      if (!isChosen(plan, row)) return 1;
      countOfCode[code] ||= Math.max(1, itemsOf(valueAt(cells, row), separator).length);
      return countOfCode[code];
    });
    const total = counts.reduce((sum, count) => sum + count, 0);
    checkRowCount(sheet.rowCount, total);
    const [from, item] = [new Int32Array(total), new Int32Array(total)];
    for (let row = 0, at = 0; row < counts.length; row++) {
      for (let place = 0; place < counts[row]; place++, at++) {
        from[at] = row;
        item[at] = place;
      }
    }
    return { from, item };
  },
  apply({ column, separator }, sheet, plan) {
    const { from, item } = plan;
    if (!from || !item || from.includes(-1)) throw misfit();
    const [cells] = cellsOf(sheet, [column]);
    const builder = new ColumnBuilder();
    let items: string[] = [];
    for (let at = 0; at < from.length; at++) {
      const row = from[at];
      if (row !== from[at - 1]) {
        const value = valueAt(cells, row);
        items = isChosen(plan, row) ? itemsOf(value, separator) : [value];
      }
      builder.add(row === from[at + 1] ? (items[item[at]] ?? '') : items.slice(item[at]).join(separator));
    }
    return { written: [builder.build()] };
  },
};
