import { writePack } from '@emend/audit';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { editionOf } from '../exports/edition';
import { findRelease, seesEveryColumn } from './find-release';
import { readPackContents } from './pack-contents';

/** Made afresh from the ledger each time, so a database that has been tampered with gives another fingerprint. */
export const exportAuditPack = defineUseCase(
  z.object({ tableId: field.id, releaseId: field.id }),
  async (context, { tableId, releaseId }) => {
    const { table, roles } = await authorise(context, tableId, 'browse');
    if (!(await seesEveryColumn(context, table, roles))) {
      throw new Refusal('forbidden', 'An audit pack holds every column, and some are hidden from you.');
    }
    const release = await findRelease(context, table, releaseId);
    const edition = editionOf(table, release);
    const contents = await readPackContents(context, edition, release);
    return {
      name: edition.naming.tableName,
      about: `${release.name}, audit pack`,
      /** The ZIP, made as it is read. */
      open: () => writePack(contents),
    };
  },
);
