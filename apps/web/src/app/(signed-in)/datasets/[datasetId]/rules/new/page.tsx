export { NewRuleScreen as default } from '@/rules/form/rule-form-screens';

export const metadata = { title: 'New rule' };
