import { z } from 'zod';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase } from '../../platform/use-case';
import { authorise } from '../authorise';
import { checkHolder, holderSchema } from './holder';
import { checkSelection, selectionSchema } from './selection';

/** Adds to the cells that a person or a group is known to know. */
export const declareKnowledge = defineUseCase(
  z.object({ holder: holderSchema, selection: selectionSchema }),
  async (context, { holder, selection }) => {
    const { table } = await authorise(context, selection.tableId, 'manage');
    checkSelection(selection, table);
    return changeAndReroute(context, { id: table.datasetId }, async (tx) => {
      await checkHolder(tx, holder);
      const { id } = await tx.knowledge.create({ data: { ...holder, ...selection } });
      return { knowledgeId: id };
    });
  },
);
