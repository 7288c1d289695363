import { randomUUID } from 'node:crypto';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../access/authorise';
import { ALL_ROLES } from '../access/permissions';
import { startStandingJob } from '../jobs/standing-job';
import { writeLedger } from '../ledger/changeset';
import { columnOf } from '../snapshot/head';
import { defineUseCase, field } from '../use-case';

/** Protects or hides a column. It is a changeset, so that the history says who did, and when. */
export const setColumn = defineUseCase(
  z.object({
    tableId: field.id,
    columnId: field.index,
    isProtected: z.boolean(),
    hiddenFrom: z.array(z.enum(ALL_ROLES).exclude(['admin'], 'Nothing can be hidden from an admin.')),
  }),
  async (context, { tableId, columnId, isProtected, ...input }) => {
    const { table, role } = await authorise(context, tableId, 'manage');
    const { title } = columnOf(table, columnId);
    const hiddenFrom = ALL_ROLES.filter((name) => input.hiddenFrom.some((hidden) => hidden === name));
    const request = { tableId, role, basedOn: table.version, idempotencyKey: randomUUID() };
    await writeLedger(context, request, async (writer) => {
      const { tx } = writer;
      const was = await tx.column.findUniqueOrThrow({ where: { id: columnId } });
      const sight =
        hiddenFrom.length > 0 ? `hidden from ${counted(hiddenFrom.length, 'role')}` : 'open to all roles';
      const summary = `Made ${title} ${isProtected ? 'protected' : 'unprotected'} and ${sight}`;
      const { version } = await writer.append({ kind: 'settings', summary });
      // Showing it to a further role counts too: its findings may quote columns that are still hidden from them.
      const isChanged = `${hiddenFrom}` !== `${was.hiddenFrom}`;
      await tx.column.update({
        where: { id: columnId },
        data: { isProtected, hiddenFrom, hiddenSince: isChanged ? version : undefined },
      });
      if (isProtected) await startStandingJob(tx, writer.datasetId, context.actor);
      if (!isChanged) return;
      // Programs at work have been shown the wrong columns, and must start again.
      await tx.run.updateMany({
        where: { tableId, kind: 'agent', state: 'running' },
        data: { state: 'queued', attemptsLeft: { increment: 1 } },
      });
      await writer.relearn();
    });
  },
);
