import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { query } from '@/ui/call';

/** Follows a trial or a load. After a load, it goes on to the table's files. */
export function useReloadRun(runId: string | null | undefined, isTrial: boolean) {
  const { id: tableId, href } = useTableState();
  const [router, client] = [useRouter(), useQueryClient()];
  const { data: run, error } = useQuery({
    ...query('getReload', { tableId, runId: runId ?? '' }),
    enabled: Boolean(runId),
    refetchInterval: ({ state }) => (state.error || state.data?.isActive === false ? false : 250),
  });
  const isLoaded = !isTrial && run?.state === 'succeeded';
  useEffect(() => {
    if (isLoaded)
      void client.invalidateQueries({ queryKey: ['getTable'] }).then(() => router.replace(`${href}/loads`));
  }, [isLoaded, client, router, href]);
  return {
    run,
    problem: error?.message ?? run?.error,
    isWorking: Boolean(runId) && !error && (run?.isActive !== false || isLoaded),
  };
}
