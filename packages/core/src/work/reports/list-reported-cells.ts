import { decisionPageSchema, listDecisions } from '../../ledger/list-decisions';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { fillPage } from '../../platform/requests/page';
import { defineUseCase } from '../../platform/use-case';
import { outcomeOf } from './report-outcome';

/** Each cell of a table's reports, and what came of it. */
export const listReportedCells = defineUseCase(decisionPageSchema, async (context, input) => {
  const { table, decisions } = await listDecisions(context, 'report', input);
  const snapshots = await readColumns(context, table);
  const reports = await Promise.all(
    decisions.map(async ({ head, value, record: flag }) => {
      const snapshot = snapshots[table.columns.findIndex(({ id }) => id === head.columnId)];
      return { head, value, flag, ...(await outcomeOf(context, table, snapshot, { ...head, value })) };
    }),
  );
  return fillPage(reports, input.limit, ({ head, value, flag, outcome }) => {
    const [note, suggestion] = [flag.reason || null, flag.suggestion];
    return { item: { ...head, value, note, suggestion, outcome }, values: [value, suggestion] };
  });
});
