export { ColumnsScreen as default } from '@/features/tables/team/columns-screen';

export const metadata = { title: 'Columns' };
