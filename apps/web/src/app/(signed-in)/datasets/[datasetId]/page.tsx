export { TablesScreen as default } from '@/features/tables/datasets/tables-screen';

export const metadata = { title: 'Tables' };
