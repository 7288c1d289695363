import { changesAsSql } from '@emend/connectors';
import { tableNameSchema } from '@emend/connectors/schema';
import { z } from 'zod';
import { inParts } from '../../platform/parts';
import { defineUseCase, field } from '../../platform/use-case';
import { readWriteBackCells } from './read-cells';

/** The changes that it wrote, or would write, as a script for the source's own client. */
export const exportWriteBack = defineUseCase(
  z.object({ tableId: field.id, writeBackId: field.id }),
  async (context, { tableId, writeBackId }) => {
    const { writeBack, shape, key, ...cells } = await readWriteBackCells(context, tableId, writeBackId);
    const target = tableNameSchema.parse(writeBack.target);
    const changes = cells.changes.filter(({ status }) => status === 'written');
    async function* lines() {
      for (const line of changesAsSql({ shape, target, key, changes })) yield Buffer.from(line);
    }
    const parts = inParts(lines());
    const file = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await parts.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    });
    return {
      name: target.table,
      about: `${writeBack.release.name}, ${writeBack.action === 'revert' ? 'revert' : 'update'}`,
      type: { extension: 'sql', mediaType: 'application/sql; charset=utf-8' },
      file,
    };
  },
);
