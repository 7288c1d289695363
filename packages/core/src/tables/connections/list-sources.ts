import { z } from 'zod';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseReading, reach } from './reach';
import { openSettings } from './settings';

/** The first of a connection's tables or files. */
export const listSources = defineUseCase(
  z.object({ connectionId: field.id, datasetId: field.id.optional() }),
  async (context, { connectionId, datasetId }) => {
    const connection = await authoriseReading(context, datasetId, connectionId);
    return reach(context, openSettings(context, connection), (connector) => connector.list());
  },
);
