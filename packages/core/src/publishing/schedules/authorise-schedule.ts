import { authorise } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import type { SignedInContext } from '../../platform/use-case';

/** A schedule loads and publishes every column, and its notes can quote any. */
export async function authoriseSchedule(context: SignedInContext, tableId: string) {
  const { table } = await authorise(context, tableId, 'manage');
  if (table.hiddenColumns.length > 0)
    throw new Refusal('forbidden', 'Only someone who sees every column can use a schedule.');
  return table;
}
