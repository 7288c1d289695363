import { RuleScreen } from '@/features/cleaning/rules/page/rule-screen';

export const metadata = { title: 'Rule' };

export default async function RulePage({ params }: PageProps<'/datasets/[datasetId]/rules/[ruleId]'>) {
  return <RuleScreen ruleId={(await params).ruleId} />;
}
