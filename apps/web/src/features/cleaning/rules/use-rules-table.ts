import { useQueryState } from 'nuqs';
import { type Dataset, useDataset } from '@/features/tables/datasets/dataset-shell';

export type RulesTable = Dataset['tables'][number];

/** The table in the address, or else the first that is there to be cleaned. */
export function useRulesTable(): [RulesTable, (tableId: string) => void] {
  const { tables } = useDataset();
  const [tableId, setTableId] = useQueryState('table');
  const table = tables.find(({ id }) => id === tableId) ?? tables.find(({ isReference }) => !isReference);
  return [table ?? tables[0], setTableId];
}
