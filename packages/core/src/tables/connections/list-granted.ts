import { z } from 'zod';
import type { Prisma } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseImport } from './reach';
import { plainSettings } from './settings';

/** Only their names and kinds: where they lead is for the installation's admins. */
export async function readGranted({ db }: Services, grant?: Prisma.ConnectionGrantWhereInput) {
  const connections = await db.connection.findMany({
    where: grant && { grants: { some: grant } },
    orderBy: { name: 'asc' },
  });
  return connections.map((one) => ({ id: one.id, name: one.name, kind: plainSettings(one).kind }));
}

/** The connections from which a table may be added to a dataset, or without one, as a new dataset. */
export const listGranted = defineUseCase(
  z.object({ datasetId: field.id.optional() }),
  async (context, { datasetId }) => {
    await authoriseImport(context, datasetId);
    return readGranted(context, datasetId ? { datasetId } : undefined);
  },
);
