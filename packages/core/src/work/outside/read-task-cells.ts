import { valueAt } from '@emend/table';
import type { Run } from '../../generated/client';
import { PAGE_LIMITS } from '../../platform/requests/page';
import type { Services } from '../../platform/services/services';
import { openTask } from './open-task';

/** A page of the cells that a task asks about or, with `all`, of its job's cells. No row spans two pages. */
export async function readTaskCells(services: Services, run: Run, firstRow: number, all: boolean) {
  const { input, columns } = await openTask(services, run);
  const masks = columns.map(({ inJob, asked }) => (all ? inJob : asked));
  const items = [];
  let characters = 0;
  for (let row = firstRow; row < input.table.rowIdCount; row++) {
    if (!input.snapshots[0].present[row] || !masks.some((mask) => mask[row])) continue;
    if (items.length >= PAGE_LIMITS.values || characters >= PAGE_LIMITS.characters) {
      return { items, nextCursor: `${row}` };
    }
    for (const [place, { id, position, asked }] of columns.entries()) {
      if (!masks[place][row]) continue;
      const value = valueAt(input.view.current.columns[position], row);
      items.push({ row, column: id, value, asked: asked[row] === 1 });
      characters += value.length;
    }
  }
  return { items, nextCursor: null };
}
