import { useDrafts } from '@/features/tables/table/use-drafts';

/** What a column's lists were last split at, so that joining them again starts from it. */
export function useListSeparator(id: number) {
  const { draftOf, keep } = useDrafts<{ id: number; separator: string }>('separators');
  return [draftOf(id)?.separator, (separator: string) => keep({ id, separator })] as const;
}
