import { useDrafts } from '@/features/tables/table/use-drafts';

/** The cells that the reviewer has unticked, for each pattern that is not decided yet. */
export const useUnticked = () => useDrafts<{ id: string; columnId: number; rows: number[] }>('unticked');
