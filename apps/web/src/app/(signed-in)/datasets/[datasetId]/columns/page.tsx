export { ColumnsScreen as default } from '@/team/columns-screen';

export const metadata = { title: 'Columns' };
