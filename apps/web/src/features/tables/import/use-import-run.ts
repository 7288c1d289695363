import { useQuery } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { query } from '@/ui/call';

/** Follows an import, and opens the table, or else `next`, when it is there. */
export function useImportRun(runId: string | null | undefined, next?: string) {
  const router = useRouter();
  const { data: run } = useQuery({
    ...query('getRun', { runId: runId ?? '' }),
    enabled: Boolean(runId),
    refetchInterval: ({ state }) => (state.data?.isActive === false ? false : 250),
  });
  const tableId = run?.tableId;
  useEffect(() => {
    if (tableId) router.replace(next ?? `/tables/${tableId}`);
  }, [router, tableId, next]);
  return { run, isImporting: Boolean(runId) && run?.state !== 'failed' && run?.state !== 'cancelled' };
}
