import { createHash } from 'node:crypto';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { Refusal } from '../refusal';
import type { Services } from '../services/services';
import { atVersion, type TableHead } from '../snapshot/head';
import { readViewRows } from './read-view';
import { MAX_CELLS_AT_ONCE, type View, viewSchema } from './view';

/** For a write on one column of a view. */
export const seenViewFields = {
  view: viewSchema,
  /** These two are as `readRows` gave them. A run or a rule can change a view's rows without a new version. */
  digest: z.string().optional(),
  rowCount: z
    .int()
    .min(1, 'This view has no rows.')
    .max(MAX_CELLS_AT_ONCE, `Choose at most ${counted(MAX_CELLS_AT_ONCE, 'cell')} at once.`),
};

/** Tells one set of rows from another, if it is small enough to write on. */
export const digestOf = (rows: Uint32Array): string | undefined =>
  rows.length <= MAX_CELLS_AT_ONCE ? createHash('sha256').update(rows).digest('base64') : undefined;

export async function readRowsSeen(
  services: Services,
  table: TableHead,
  { basedOn, view, rowCount, digest }: { basedOn: number; view: View; rowCount: number; digest?: string },
): Promise<number[]> {
  const rows = await readViewRows(services, atVersion(table, basedOn), view);
  if (rows.length !== rowCount) {
    throw new Refusal('conflict', `This view now has ${counted(rows.length, 'row')}. Please look again.`);
  }
  if (digest && digest !== digestOf(rows))
    throw new Refusal('conflict', 'This view now has other rows. Please look again.');
  return [...rows];
}
