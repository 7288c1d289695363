import type { MethodName } from '@emend/core/methods';
import { useQueryClient } from '@tanstack/react-query';
import { useTableState } from '@/features/tables/table/table-context';
import { call } from '@/ui/call';
import { useAction } from '@/ui/use-action';

export function useRunActions() {
  const { id: tableId } = useTableState();
  const client = useQueryClient();
  const onSettled = () => client.invalidateQueries();
  const start = useAction({
    mutationFn: (method?: MethodName) => call('startRun', { tableId, method }),
    onSettled,
  });
  const cancel = useAction({ mutationFn: (runId: string) => call('cancelRun', { runId }), onSettled });
  return { start: (method?: MethodName) => start.mutate(method), cancel: cancel.mutate };
}
