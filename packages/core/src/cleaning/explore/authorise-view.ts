import { authorise } from '../../access/authorise';
import { atVersion } from '../../platform/table/head';
import { viewSchema, WHOLE_TABLE } from '../../platform/table/view';
import { field, type SignedInContext } from '../../platform/use-case';
import type { ShownTable } from './shown-column';

/** `at` is a past version. */
export const tableFields = {
  tableId: field.id,
  at: field.index.min(1, 'The first version is 1.').optional(),
};
export const viewFields = { ...tableFields, view: viewSchema.default(WHOLE_TABLE) };

export async function authoriseView(
  context: SignedInContext,
  { tableId, at }: { tableId: string; at?: number },
): Promise<ShownTable> {
  const { table } = await authorise(context, tableId, 'browse');
  return at === undefined ? table : { ...atVersion(table, at), isPast: true };
}
