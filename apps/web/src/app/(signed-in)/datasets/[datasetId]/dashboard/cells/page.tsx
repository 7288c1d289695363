export { CellsScreen as default } from '@/features/trust/dashboards/cells/cells-screen';

export const metadata = { title: 'Cells' };
