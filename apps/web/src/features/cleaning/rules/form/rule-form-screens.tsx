'use client';

import { type RulesTable, useRulesTable } from '@/features/cleaning/rules/use-rules-table';
import { type ShownRule, WithRule } from '@/features/cleaning/rules/with-rule';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { LinkButton } from '@/ui/button';
import { Failure } from '@/ui/states';
import { RuleForm } from './rule-form';

function FormIfAllowed(props: { table: RulesTable; edited?: ShownRule }) {
  const { href, can } = useDataset();
  const obstacle =
    (!can.includes('writeRules') && 'Only a domain expert or an admin can write rules.') ||
    (props.table.columns.length === 0 && 'Every column of this table is hidden from you.');
  if (!obstacle) return <RuleForm key={props.table.id} {...props} />;
  return (
    <Failure message={obstacle}>
      <LinkButton href={`${href}/rules`}>Go to rules</LinkButton>
    </Failure>
  );
}

export function NewRuleScreen() {
  const [table] = useRulesTable();
  return <FormIfAllowed table={table} />;
}

export const EditRuleScreen = ({ ruleId }: { ruleId: string }) => (
  <WithRule ruleId={ruleId}>{(rule, table) => <FormIfAllowed table={table} edited={rule} />}</WithRule>
);
