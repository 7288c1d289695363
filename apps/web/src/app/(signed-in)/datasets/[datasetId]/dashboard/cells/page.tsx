export { CellsScreen as default } from '@/dashboards/cells/cells-screen';

export const metadata = { title: 'Cells' };
