import { z } from 'zod';
import { authorise, authoriseDataset } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { LOAD_MODES } from '../../platform/table/loads';
import { field, type SignedInContext } from '../../platform/use-case';
import { choicesSchema } from './conflicts';

/** Kept in the run that reads the file. */
export const reloadSchema = z
  .object({
    mode: z.enum(LOAD_MODES).default('replace'),
    /** For each column of the file: a column of the table, a new one, or none. */
    mapping: z.array(z.union([field.index, z.enum(['new', 'none'])])),
    /** Without one, it is the key under which the rows agree best. */
    keyColumnIds: z.array(field.index).optional(),
    /** For the decided cells that the file changes. The others stay open. */
    choices: choicesSchema.optional(),
    repeatsJobs: z.boolean().default(true),
    /** Only compare the file with the table. */
    isTrial: z.boolean().default(false),
  })
  .refine(
    ({ mapping }) => mapping.some(Number.isInteger),
    'Put at least one column of the file into a column of the table.',
  )
  .refine(({ mapping }) => {
    const ids = mapping.filter(Number.isInteger);
    return new Set(ids).size === ids.length;
  }, 'Two columns of the file go into the same column of the table.')
  .refine(
    ({ mapping, keyColumnIds = [] }) => keyColumnIds.every((id) => mapping.includes(id)),
    'The file must have every column of the key.',
  );

export type ReloadRequest = z.output<typeof reloadSchema>;

/** Whoever may add such a table may load its next file, or take that back, if they can see all of it. */
export async function authoriseReload(context: SignedInContext, tableId: string) {
  const { table } = await authorise(context, tableId, 'browse');
  const authority = await authoriseDataset(
    context,
    table.datasetId,
    table.isReference ? 'writeRules' : 'manage',
  );
  if (table.hiddenColumns.length > 0) {
    throw new Refusal('forbidden', 'Only someone who sees every column can load a new file.');
  }
  return { ...authority, table };
}
