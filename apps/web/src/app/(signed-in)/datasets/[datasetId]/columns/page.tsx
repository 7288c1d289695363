export { ColumnsScreen as default } from '@/features/access/team/columns-screen';

export const metadata = { title: 'Columns' };
