export { NewRuleScreen as default } from '@/features/cleaning/rules/form/rule-form-screens';

export const metadata = { title: 'New rule' };
