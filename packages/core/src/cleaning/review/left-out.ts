import { z } from 'zod';
import { field } from '../../platform/use-case';
import type { ColumnView } from '../findings/column-view';

/** The rows that a reviewer has unticked, by column. */
export const leftOut = z.array(z.object({ columnId: field.index, rows: z.array(field.index) })).default([]);

export function tickedTidyings(view: ColumnView, columnId: number, except: z.output<typeof leftOut>) {
  const unticked = new Set(except.flatMap((own) => (own.columnId === columnId ? own.rows : [])));
  const tidyings = view.sureTidyings();
  return unticked.size === 0 ? tidyings : tidyings.where((place) => !unticked.has(tidyings.rows[place]));
}
