import { EditRuleScreen } from '@/features/cleaning/rules/form/rule-form-screens';

export const metadata = { title: 'Edit rule' };

export default async function EditRulePage({
  params,
}: PageProps<'/datasets/[datasetId]/rules/[ruleId]/edit'>) {
  return <EditRuleScreen ruleId={(await params).ruleId} />;
}
