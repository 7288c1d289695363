import { KINDS } from '@emend/connectors/schema';
import { z } from 'zod';
import { authoriseAdmin, authoriseDataset } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { findConnection, plainSettings } from './settings';

/** Says what a dataset may do through a connection. Writing includes reading. */
export const setGrant = defineUseCase(
  z.object({ connectionId: field.id, datasetId: field.id, access: z.enum(['none', 'read', 'write']) }),
  async (context, { access, ...grant }) => {
    authoriseAdmin(context, 'grant connections');
    await authoriseDataset(context, grant.datasetId, 'manage');
    const { kind } = plainSettings(await findConnection(context, grant.connectionId));
    const canWrite = access === 'write';
    if (canWrite && !KINDS[kind].writes) throw new Refusal('invalid', 'This kind of connection only reads.');
    const grants = context.db.connectionGrant;
    await (access === 'none'
      ? grants.deleteMany({ where: grant })
      : grants.upsert({
          where: { connectionId_datasetId: grant },
          create: { ...grant, canWrite },
          update: { canWrite },
        }));
  },
);
