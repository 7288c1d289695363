import { money } from '@/ui/figures';
import type { Column } from '@/ui/table';

/** A group has neither figure. */
export const COST_COLUMNS: Column<{ name: string; hourlyCost?: number; capacity?: number | null }>[] = [
  { title: 'Hourly cost', figure: ({ hourlyCost }) => (hourlyCost ? money(hourlyCost) : null) },
  {
    title: 'Capacity',
    figure: ({ capacity }) => (capacity === null ? <span className="text-muted">No limit</span> : capacity),
  },
];
