export { RulesScreen as default } from '@/rules/list/rules-screen';

export const metadata = { title: 'Rules' };
