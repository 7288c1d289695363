import { BulkFixProvider } from '@/features/cleaning/bulk/bulk-fix';
import { GridScreen } from '@/features/tables/grid/grid-screen';

export const metadata = { title: 'Table' };

export default function TablePage() {
  return (
    <BulkFixProvider>
      <GridScreen />
    </BulkFixProvider>
  );
}
