import { KINDS, placeOf, tableNameSchema } from '@emend/connectors/schema';
import { formatOfName } from '@emend/formats/lean';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { findGranted } from '../../tables/connections/reach';
import { plainSettings } from '../../tables/connections/settings';
import { editionOf } from '../exports/edition';
import { findRelease } from '../releases/find-release';
import { readFrom } from './read-from';
import { requestSend } from './request-send';

export const fileSchema = z.object({
  file: z
    .string()
    .max(1024)
    .refine((name) => formatOfName(name), 'End the file’s name in its format, such as .csv or .parquet.'),
});

export const destinationSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('source') }),
  z.object({ kind: z.literal('table'), connectionId: field.id, ...tableNameSchema.shape }),
  z.object({ kind: z.literal('file'), connectionId: field.id, ...fileSchema.shape }),
]);

async function resolve(services: Services, table: TableHead, to: z.output<typeof destinationSchema>) {
  if (to.kind !== 'source') {
    const { kind: action, connectionId, ...target } = to;
    return { action, connectionId, target };
  }
  const from = await readFrom(services, table);
  if (from.obstacle !== undefined) throw new Refusal('conflict', from.obstacle);
  return { action: 'check', connectionId: from.upload.connectionId, target: from.target };
}

/** Asks a worker to write a release to a new table or file, or to make the dry run of an update of its source. */
export const sendRelease = defineUseCase(
  z.object({
    tableId: field.id,
    releaseId: field.id,
    to: destinationSchema,
    /** The same id a second time sends nothing more. */
    writeBackId: field.id.optional(),
  }),
  async (context, { tableId, releaseId, to, writeBackId: id }) => {
    const { table } = await authorise(context, tableId, 'send');
    const release = await findRelease(context, table, releaseId);
    const wanted = await resolve(context, editionOf(table, release).table, to);
    const settings = plainSettings(await findGranted(context, table.datasetId, wanted.connectionId, 'write'));
    const { holds } = KINDS[settings.kind];
    if ((holds === 'files') !== (to.kind === 'file'))
      throw new Refusal('invalid', `That connection holds only ${holds}.`);
    return requestSend(context, tableId, async (tx) => {
      const earlier =
        id && (await tx.writeBack.findUnique({ where: { id }, select: { id: true, releaseId: true } }));
      if (earlier && earlier.releaseId !== releaseId)
        throw new Refusal('conflict', 'That id is another write-back’s.');
      return earlier || tx.writeBack.create({ data: { ...wanted, id, releaseId, place: placeOf(settings) } });
    });
  },
);
