export { RulesScreen as default } from '@/features/cleaning/rules/list/rules-screen';

export const metadata = { title: 'Rules' };
