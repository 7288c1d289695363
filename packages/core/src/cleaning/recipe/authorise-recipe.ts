import { authorise } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import type { SignedInContext } from '../../platform/use-case';

/** A recipe with gaps would not run, and what stands in a step's way may be hidden. */
export async function authoriseWholeRecipe(
  context: SignedInContext,
  tableId: string,
  action: 'browse' | 'reshape',
) {
  const authority = await authorise(context, tableId, action);
  if (authority.table.hiddenColumns.length > 0) {
    const verb = action === 'browse' ? 'copy' : 'change';
    throw new Refusal('forbidden', `Only someone who sees every column can ${verb} a table’s recipe.`);
  }
  return authority;
}
