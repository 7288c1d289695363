import { createHash } from 'node:crypto';
import type { Mask } from '@emend/table/explore';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';
import { MAX_CELLS_AT_ONCE, type View, viewSchema } from '../../platform/table/view';
import { orderRows, type Page, readViewMask } from './read-view';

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
export const digestOf = (mask: Mask): string | undefined =>
  mask.count() <= MAX_CELLS_AT_ONCE ? createHash('sha256').update(mask.rows()).digest('base64') : undefined;

export async function readRowsSeen(
  services: Services,
  table: TableHead,
  { basedOn, view, rowCount, digest }: { basedOn: number; view: View; rowCount: number; digest?: string },
  page?: Page,
): Promise<number[]> {
  const seen = atVersion(table, basedOn);
  const mask = await readViewMask(services, seen, view);
  if (mask.count() !== rowCount) {
    throw new Refusal('conflict', `This view now has ${counted(mask.count(), 'row')}. Please look again.`);
  }
  if (digest && digest !== digestOf(mask))
    throw new Refusal('conflict', 'This view now has other rows. Please look again.');
  return [...(await orderRows(services, seen, mask, view, page))];
}
