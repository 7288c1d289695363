import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { defineUseCase, field } from '../../platform/use-case';
import { readColumnViews } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { hasLevelledOff } from './levelling-off';
import { readOpenDoubts } from './open-doubts';

/** What the labels have achieved with the table's method, and which of them deserve a second look. */
export const getProgress = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { table } = await authorise(context, tableId, 'browse');
  const steps = await context.db.run.findMany({
    where: { tableId, kind: 'clean', state: 'succeeded', method: table.method },
    orderBy: { createdAt: 'desc' },
    select: {
      id: true,
      labelCount: true,
      flagCount: true,
      proposalCount: true,
      sureCount: true,
      changedCount: true,
    },
  });
  // Just after a change of method, the latest findings are still the other method's.
  const runId = await latestCleanRunId(context, table);
  const views = await readColumnViews(context, table, runId === steps.at(0)?.id ? runId : null);
  const estimates = views.flatMap(({ findings }) => findings.errorsLeft ?? []);
  const doubts = await Promise.all(
    table.columns.map(async ({ id, title }, position) =>
      (await readOpenDoubts(context, table, id, views[position])).map((doubt) => ({
        ...doubt,
        position,
        columnTitle: title,
      })),
    ),
  );

  // The newest run at each number of labels, leaving out labels that have since been taken back.
  const curve: { labelCount: number; flagCount: number; proposalCount: number; sureCount: number | null }[] =
    [];
  for (const { labelCount, flagCount, proposalCount, sureCount } of steps) {
    if (labelCount === null || labelCount >= (curve.at(-1)?.labelCount ?? Number.POSITIVE_INFINITY)) continue;
    curve.push({ labelCount, flagCount: flagCount ?? 0, proposalCount: proposalCount ?? 0, sureCount });
  }
  return {
    curve: curve.reverse(),
    errorsLeft: estimates.length > 0 ? estimates.reduce((sum, estimate) => sum + estimate) : null,
    hasLevelledOff: hasLevelledOff(steps),
    doubts: doubts.flat().sort((a, b) => a.row - b.row),
  };
});
