import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readSeenCells } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { withSubject } from '../../ledger/subject';
import { defineUseCase, field } from '../../platform/use-case';
import { answerFields, appendVerdict, findOverturned } from './append-verdict';

/** A validator's verdict on one cell, or the same one on several cells of a row, with or without a task. */
export const judgeCells = defineUseCase(
  z.object({
    ...field.write,
    row: field.index,
    columnIds: z.array(field.index).min(1).max(2000),
    ...answerFields,
  }),
  async (context, input) => {
    const { table, role } = await authorise(context, input.tableId, 'validate');
    const addresses = [...new Set(input.columnIds)].map((columnId) => ({ columnId, row: input.row }));
    const cells = (await readSeenCells(context, table, input.basedOn, addresses)).map((cell) =>
      withSubject(cell),
    );
    const dependents = await findOverturned(context, table, cells, input);
    return writeLedger(context, { ...input, role }, async (writer) => {
      await appendVerdict(writer, context.actor, { cells, isInspected: () => true }, input, dependents);
    });
  },
);
