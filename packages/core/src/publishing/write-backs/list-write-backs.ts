import { sourceSchema } from '@emend/connectors/schema';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { summariseRun } from '../../platform/runs/run-summary';
import { defineUseCase, field } from '../../platform/use-case';
import { seesAllOf } from './authorise-write-back';
import { type Action, countConflicts, summarySchema } from './record';

const PAGE = 20;

const showSummary = (summary: z.output<typeof summarySchema>) => ({
  ...summary,
  conflictCount: countConflicts(summary),
});

/** What has been sent of a table's releases, newest first. Of what holds a hidden column, only who, when and where. */
export const listWriteBacks = defineUseCase(
  z.object({
    tableId: field.id,
    releaseId: field.id.optional(),
    writeBackId: field.id.optional(),
    after: field.id.optional(),
  }),
  async (context, { tableId, releaseId, writeBackId, after }) => {
    const { table } = await authorise(context, tableId, 'send');
    const name = { select: { name: true } };
    const found = await context.db.writeBack.findMany({
      where: { release: { tableId, id: releaseId }, id: writeBackId },
      omit: { cells: true },
      include: {
        release: name,
        connection: name,
        sequel: { select: { id: true } },
        runs: { orderBy: { id: 'desc' }, take: 1, include: { requester: name } },
      },
      orderBy: { createdAt: 'desc' },
      take: PAGE + 1,
      ...(after && { cursor: { id: after }, skip: 1 }),
    });
    const writeBacks = found.slice(0, PAGE).map(({ runs: [run], summary, ...one }) => {
      const isSeen = seesAllOf(table, one);
      // Runs are read by a later query, so one may have succeeded since its summary was looked for.
      const isEnding = run.state === 'succeeded' && !summary;
      const { state, isActive, at, error } = summariseRun(isEnding ? { ...run, state: 'running' } : run);
      return {
        id: one.id,
        releaseId: one.releaseId,
        release: one.release.name,
        action: one.action as Action,
        connection: one.connection?.name ?? null,
        target: sourceSchema.parse(one.target),
        sequelId: one.sequel?.id ?? null,
        authorId: run.requesterId,
        author: run.requester.name,
        at,
        state,
        isActive,
        isSeen,
        error: isSeen ? error : null,
        summary: isSeen && summary ? showSummary(summarySchema.parse(summary)) : null,
      };
    });
    return { writeBacks, next: found.length > PAGE ? found[PAGE - 1].id : null };
  },
);
