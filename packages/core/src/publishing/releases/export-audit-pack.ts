import { writePack } from '@emend/audit';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { offloadFile } from '../../platform/runs/heavy-file';
import { heavyWork } from '../../platform/runs/heavy-work';
import { defineUseCase, field } from '../../platform/use-case';
import { type Edition, editionOf } from '../exports/edition';
import { findRelease, seesEveryColumn } from './find-release';
import { type ReleaseFacts, readPackContents } from './pack-contents';

export const packing = heavyWork(
  'write-audit-pack',
  async (services, { edition, release }: { edition: Edition; release: ReleaseFacts }) =>
    writePack(await readPackContents(services, edition, release)),
);

/** Made afresh from the ledger each time, so a database that has been tampered with gives another fingerprint. */
export const exportAuditPack = defineUseCase(
  z.object({ tableId: field.id, releaseId: field.id, signal: field.signal }),
  async (context, { tableId, releaseId, signal }) => {
    const { table, viewer } = await authorise(context, tableId, 'browse');
    if (!(await seesEveryColumn(context, table, viewer))) {
      throw new Refusal('forbidden', 'An audit pack holds every column, and some are hidden from you.');
    }
    const release = await findRelease(context, table, releaseId);
    const edition = editionOf(table, release);
    return {
      name: edition.naming.tableName,
      about: `${release.name}, audit pack`,
      type: { extension: 'zip', mediaType: 'application/zip' },
      file: await offloadFile(context, packing, edition.table, { edition, release }, signal),
    };
  },
);
