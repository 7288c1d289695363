export { TablesScreen as default } from '@/datasets/tables-screen';

export const metadata = { title: 'Tables' };
