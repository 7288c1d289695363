import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { LinkButton } from '@/ui/button';
import { query } from '@/ui/call';
import { isRefusal } from '@/ui/failures';
import { Failure, Pending } from '@/ui/states';
import type { RulesTable } from './use-rules-table';

export type ShownRule = Output<'getRule'>;

/** Loads a rule of this dataset, or says why not. */
export function WithRule(props: {
  ruleId: string;
  page?: number;
  /** The rule is loaded again whenever this changes. */
  stamp?: string;
  children: (rule: ShownRule, table: RulesTable) => ReactNode;
}) {
  const { ruleId, page, stamp } = props;
  const { href, tables } = useDataset();
  const status = useQuery({
    ...query('getRule', { ruleId, page }, stamp),
    placeholderData: keepPreviousData,
  });
  const { data: rule, error } = status;
  const table = tables.find(({ id }) => id === rule?.tableId);
  if (isRefusal(error) || (rule && !table)) {
    return (
      <Failure message={error?.message ?? 'This dataset has no such rule.'}>
        <LinkButton href={`${href}/rules`}>Go to rules</LinkButton>
      </Failure>
    );
  }
  return rule && table ? props.children(rule, table) : <Pending of={status} />;
}
