import { z } from 'zod';
import { authoriseAdmin } from '../../access/authorise';
import { defineUseCase } from '../../platform/use-case';
import { describeConnection, plainSettings } from './settings';

export const listConnections = defineUseCase(z.object({}), async (context) => {
  authoriseAdmin(context, 'see connections');
  const byName = { orderBy: { name: 'asc' } } as const;
  const [connections, datasets] = await Promise.all([
    context.db.connection.findMany({
      ...byName,
      include: { grants: true, _count: { select: { sources: true } } },
    }),
    context.db.dataset.findMany({ ...byName, select: { id: true, name: true } }),
  ]);
  return {
    datasets,
    connections: connections.map((connection) => ({
      ...describeConnection(connection),
      settings: plainSettings(connection),
      hasSecrets: connection.secrets !== '',
      grants: connection.grants.map(({ datasetId, canWrite }) => ({ datasetId, canWrite })),
      tableCount: connection._count.sources,
    })),
  };
});
