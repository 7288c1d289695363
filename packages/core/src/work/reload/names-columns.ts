import { columnsOf } from '@emend/rules';
import { rowFilterSchema } from '@emend/table/row-filter';
import { filterColumnsOf, type Selection } from '../../access/team/selection';
import { versionOf } from '../../cleaning/rules/stored-rule';
import type { LedgerWriter } from '../../ledger/changeset';
import { definitionSchema } from '../jobs/definition';

const columnsIn = (selection: Selection) => [...selection.columnIds, ...filterColumnsOf(selection)];

/** Whether a step, a rule, a job or somebody's declared knowledge names any of these columns. */
export async function namesColumns(
  { tx, datasetId, table }: LedgerWriter,
  columnIds: readonly number[],
): Promise<boolean> {
  const rules = await tx.ruleVersion.findMany({ where: { rule: { table: { datasetId } } } });
  const jobs = await tx.job.findMany({ where: { datasetId } });
  const knowledge = await tx.knowledge.findMany({ where: { tableId: table.id } });
  const steps = await tx.recipeStep.findMany({ where: { tableId: table.id }, select: { columnIds: true } });
  const named = [
    ...steps.flatMap((step) => step.columnIds),
    ...rules.flatMap((version) => columnsOf(versionOf(version).definition)),
    ...jobs.flatMap(({ definition }) => definitionSchema.parse(definition).cells.flatMap(columnsIn)),
    ...knowledge.flatMap((known) => columnsIn({ ...known, filter: rowFilterSchema.parse(known.filter) })),
  ];
  return named.some((id) => columnIds.includes(id));
}
