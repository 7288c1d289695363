import { BulkFixProvider } from '@/features/cleaning/bulk/bulk-fix';
import { StepProvider } from '@/features/cleaning/steps/step-dialog';
import { GridScreen } from '@/features/tables/grid/grid-screen';

export const metadata = { title: 'Table' };

export default function TablePage() {
  return (
    <BulkFixProvider>
      <StepProvider>
        <GridScreen />
      </StepProvider>
    </BulkFixProvider>
  );
}
