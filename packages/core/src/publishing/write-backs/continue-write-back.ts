import { z } from 'zod';
import type { Prisma } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseWriteBack, findWritable } from './authorise-write-back';
import { summarySchema } from './record';
import { requestSend } from './request-send';

const SEQUELS = {
  apply: {
    after: 'check',
    action: 'update',
    refusal: 'Only a dry run that found cells to write can be applied.',
  },
  revert: {
    after: 'update',
    action: 'revert',
    refusal: 'Only an update that has written cells can be reverted.',
  },
};

/** Applies a dry run, reverts an update, or tries again what has failed. Asking twice does it once. */
export const continueWriteBack = defineUseCase(
  z.object({ tableId: field.id, writeBackId: field.id, step: z.enum(['apply', 'revert', 'retry']) }),
  async (context, { tableId, writeBackId, step }) => {
    const { table, writeBack } = await authoriseWriteBack(context, tableId, writeBackId);
    await findWritable(context, table, writeBack);
    if (step === 'retry') return requestSend(context, tableId, async () => writeBack);
    const { after, action, refusal } = SEQUELS[step];
    const { id: followsId, releaseId, connectionId, place, columnIds, summary } = writeBack;
    if (writeBack.action !== after || !summary || !summarySchema.parse(summary).counts.written)
      throw new Refusal('conflict', refusal);
    const target = writeBack.target as Prisma.InputJsonObject;
    const create = { action, followsId, releaseId, connectionId, place, target, columnIds };
    return requestSend(context, tableId, (tx) =>
      tx.writeBack.upsert({ where: { followsId }, create, update: {}, select: { id: true } }),
    );
  },
);
