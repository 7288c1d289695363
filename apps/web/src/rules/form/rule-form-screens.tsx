'use client';

import { LinkButton } from '@/controls/button';
import { Failure } from '@/controls/states';
import { useDataset } from '@/datasets/dataset-shell';
import { type RulesTable, useRulesTable } from '../use-rules-table';
import { type ShownRule, WithRule } from '../with-rule';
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
