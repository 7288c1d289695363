import { sizesOf } from '@emend/table';
import { figure } from '@emend/text/words';
import { groupRows } from '../groups';
import type { RuleOf } from '../rule';
import { type Columns, describeCells } from '../source';
import { type Breach, rowsWhere } from './scope';

/** Every row of a repeated key is marked, since nothing says which has the right to it. */
export function checkUnique({ columns }: RuleOf<'unique'>, source: Columns, mask: Uint8Array): Breach[] {
  const groups = groupRows(mask, columns.map(source.column));
  const sizes = sizesOf(groups);
  const sizeAt = (row: number) => sizes[groups.of[row]];
  return [
    {
      columns,
      marked: rowsWhere(mask, (row) => sizeAt(row) > 1),
      reason: (row) => `${figure(sizeAt(row))} rows have ${describeCells(source, columns, row)}`,
      confidence: (row) => (1 - 1 / sizeAt(row)) / columns.length,
    },
  ];
}
