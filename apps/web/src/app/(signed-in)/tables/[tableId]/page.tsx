export { GridScreen as default } from '@/grid/grid-screen';

export const metadata = { title: 'Table' };
