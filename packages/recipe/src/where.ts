import { indexColumn, Mask, searchRows, testValues } from '@emend/table/explore';
import { rulerFor } from './reading';
import type { Condition } from './schema';
import { cellsOf, type Sheet } from './sheet';

async function narrow(rows: Mask, condition: Condition, sheet: Sheet): Promise<Mask> {
  if (condition.kind === 'search') {
    const columns = cellsOf(sheet, condition.columns).map((cells) => indexColumn(cells));
    return condition.text === '' ? rows : searchRows(columns, rows, condition.text);
  }
  const [cells] = cellsOf(sheet, [condition.column]);
  const ruler =
    condition.kind === 'range' && condition.reading ? await rulerFor(condition.reading) : undefined;
  const passing = await testValues(indexColumn(cells), condition, ruler);
  return condition.exclude ? rows.without(passing) : rows.and(passing);
}

/** A 1 for each row that meets every condition, by the same code as the grid's facets. */
export async function chooseRows(where: readonly Condition[], sheet: Sheet): Promise<Uint8Array> {
  let rows = Mask.all(sheet.rowCount);
  for (const condition of where) rows = await narrow(rows, condition, sheet);
  const chosen = new Uint8Array(sheet.rowCount);
  for (const row of rows.rows()) chosen[row] = 1;
  return chosen;
}
