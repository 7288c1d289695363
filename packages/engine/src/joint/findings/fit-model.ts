import type { Doubt, LabelledRow, Table } from '@emend/table';
import { learn } from '../model/learn';
import { type Survey, workspaceFor } from '../workspace';

export function fitModel(
  table: Table,
  { survey, labels }: { survey: Survey; labels: readonly LabelledRow[] },
) {
  const predictors = learn(workspaceFor(table, survey), labels);
  return {
    labels,
    weights: predictors.map(({ weights }) => weights),
    doubts: predictors.map((): Doubt[] => []),
  };
}
