import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import type { CellAddress } from '../../ledger/cells';
import { withTableLock } from '../../platform/table/lock-table';
import { defineUseCase, field } from '../../platform/use-case';
import { rescoreCells } from './rescore';

/** Works out every score of a dataset from its ledger again. */
export const rebuildScores = defineUseCase(
  z.object({ datasetId: field.id }),
  async (context, { datasetId }) => {
    await authoriseDataset(context, datasetId, 'manage');
    for (const { id } of await context.db.table.findMany({ where: { datasetId } })) {
      await withTableLock(context, id, async (tx, { version }) => {
        const where = { column: { tableId: id } };
        await tx.credit.deleteMany({ where });
        await tx.outcome.deleteMany({ where });
        await tx.expertise.deleteMany({ where });
        const judged = await tx.$queryRaw<CellAddress[]>`
        SELECT DISTINCT "columnId", row FROM "Verdict" JOIN "Column" ON id = "columnId" WHERE "tableId" = ${id}::uuid`;
        await rescoreCells({ tx, cache: context.cache, table: { id, version } }, judged);
      });
    }
  },
);
