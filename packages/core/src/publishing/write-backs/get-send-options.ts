import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { defineUseCase, field } from '../../platform/use-case';
import { readGranted } from '../../tables/connections/list-granted';
import { editionOf } from '../exports/edition';
import { findRelease } from '../releases/find-release';
import { readFrom } from './read-from';

/** Where a release can go. `source` is the table that it can update, and `obstacle` says why there is none. */
export const getSendOptions = defineUseCase(
  z.object({ tableId: field.id, releaseId: field.id }),
  async (context, { tableId, releaseId }) => {
    const { table } = await authorise(context, tableId, 'send');
    const release = await findRelease(context, table, releaseId);
    const connections = await readGranted(context, { datasetId: table.datasetId, canWrite: true });
    const {
      upload,
      target,
      obstacle = 'This dataset may not write to its source.',
    } = await readFrom(context, editionOf(table, release).table);
    const connection = connections.find(({ id }) => id === upload?.connectionId);
    const source = connection && target ? { target, connection: connection.name } : null;
    return { connections, source, obstacle: source ? null : obstacle };
  },
);
