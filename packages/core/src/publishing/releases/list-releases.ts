import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { defineUseCase, field } from '../../platform/use-case';
import { editionOf } from '../exports/edition';
import { seesEveryColumn } from './find-release';

const PAGE = 20;

/** Newest first. A hash would let someone test a guess at a hidden value, so it goes with the counts of cells. */
export const listReleases = defineUseCase(
  z.object({ tableId: field.id, after: field.id.optional(), releaseId: field.id.optional() }),
  async (context, { tableId, after, releaseId }) => {
    const { table, viewer } = await authorise(context, tableId, 'browse');
    const seesAll = await seesEveryColumn(context, table, viewer);
    const found = await context.db.release.findMany({
      // One frozen since the table was read waits for the next call. Ids are in order of time.
      where: { tableId, version: { lte: table.version }, id: { lt: after, equals: releaseId } },
      orderBy: { id: 'desc' },
      take: PAGE + 1,
    });
    const releases = found.slice(0, PAGE).map((release) => {
      const { id, name, note, version, rowCount, changedCount, unresolvedCount, sha256, fingerprint } =
        release;
      return {
        id,
        name,
        note,
        version,
        rowCount,
        isChecked: release.runId !== null,
        authorId: release.authorId,
        author: editionOf(table, release).naming.people[release.authorId],
        at: release.createdAt.toISOString(),
        whole: seesAll ? { changedCount, unresolvedCount, sha256, fingerprint } : null,
      };
    });
    return { releases, seesAll, next: found.length > PAGE ? found[PAGE - 1].id : null };
  },
);
