import { z } from 'zod';
import { count } from '../plain-words';
import { Refusal } from '../refusal';
import type { Services } from '../services/services';
import { atVersion, type TableHead } from '../snapshot/head';
import { readViewRows } from './read-view';
import { MAX_CELLS_AT_ONCE, type View, viewSchema } from './view';

/** For a write on one column of a view. */
export const seenViewFields = {
  view: viewSchema,
  /** As shown to the person. A run or a rule can change a view's rows without a new version. */
  rowCount: z
    .int()
    .min(1, 'This view has no rows.')
    .max(MAX_CELLS_AT_ONCE, `Choose at most ${count(MAX_CELLS_AT_ONCE, 'cell')} at once.`),
};

export async function readRowsSeen(
  services: Services,
  table: TableHead,
  { basedOn, view, rowCount }: { basedOn: number; view: View; rowCount: number },
): Promise<number[]> {
  const rows = await readViewRows(services, atVersion(table, basedOn), view);
  if (rows.length !== rowCount) {
    throw new Refusal('conflict', `This view now has ${count(rows.length, 'row')}. Please look again.`);
  }
  return [...rows];
}
