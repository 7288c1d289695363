import { useQuery } from '@tanstack/react-query';
import type { Input } from '@/server/calls';
import { query } from '@/ui/call';
import { useReloadRun } from './use-reload-run';

/** The key under which the whole file agrees best with the table. A trial that is given none finds it. */
export function useBestKey(request: Input<'startReload'>, isWanted: boolean) {
  const started = useQuery({
    ...query('startReload', request),
    enabled: isWanted,
    staleTime: 'static',
    gcTime: 0,
    retry: false,
  });
  const { run, isWorking } = useReloadRun(isWanted ? started.data?.runId : null, true);
  return {
    key: run?.comparison?.key,
    /** A trial that began now would be cancelled by this one. */
    isStarting: started.isFetching,
    isLooking: started.isFetching || isWorking,
  };
}
