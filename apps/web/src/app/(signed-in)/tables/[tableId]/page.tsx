export { GridScreen as default } from '@/features/tables/grid/grid-screen';

export const metadata = { title: 'Table' };
