import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase, field } from '../../platform/use-case';
import { authorise } from '../authorise';

export const withdrawKnowledge = defineUseCase(
  z.object({ knowledgeId: field.id }),
  async (context, { knowledgeId: id }) => {
    const knowledge = await context.db.knowledge.findUnique({ where: { id } });
    if (!knowledge) throw new Refusal('notFound', 'That has already been removed.');
    const { table } = await authorise(context, knowledge.tableId, 'manage');
    await changeAndReroute(context, { id: table.datasetId }, (tx) =>
      tx.knowledge.deleteMany({ where: { id } }),
    );
  },
);
